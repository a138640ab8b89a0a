// PTO-TEST: {"id":"NUM-ENCODE-TEST-001","source":"spec/numeric/encoding.asl","requirements":["NUM-ENCODE-001"],"kind":"boundary","summary":"Exact values encode to bit patterns","pass_condition":"overflow gives infinity, signs survive, and every NaN is canonical","related_sources":[]}

func main() => integer
begin
    assert Encode{16}(Finite(-1.5), Binary16()) == '1 01111 1000000000';
    assert Encode{16}(Finite(2049.0), Binary16()) == '0 11010 0000000000';
    assert Encode{16}(Finite(2051.0), Binary16()) == '0 11010 0000000010';
    assert Encode{16}(Finite(65519.9), Binary16()) == '0 11110 1111111111';
    assert Encode{16}(Finite(65520.0), Binary16()) == '0 11111 0000000000';
    assert Encode{16}(Finite(-70000.0), Binary16()) == '1 11111 0000000000';
    assert Encode{16}(Finite(-(2.0 ^ -30)), Binary16()) == '1 00000 0000000000';

    let infinity = Float { kind = Float_Infinite, negative = TRUE, magnitude = 0.0 };
    let nan = Float { kind = Float_SignalingNaN, negative = TRUE, magnitude = 0.0 };
    assert Encode{16}(infinity, Binary16()) == '1 11111 0000000000';
    assert Encode{16}(nan, Binary16()) == '0 11111 1000000000';
    return 0;
end;
