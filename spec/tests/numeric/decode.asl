// PTO-TEST: {"id":"NUM-DECODE-TEST-001","source":"spec/numeric/formats.asl","requirements":["NUM-DECODE-001"],"kind":"boundary","summary":"Bit patterns decode to exact values","pass_condition":"each class of pattern has its kind, sign and value","related_sources":[]}

func main() => integer
begin
    assert FiniteValue{16}('0 01111 0000000000', Binary16()) == 1.0;
    assert FiniteValue{16}('1 10000 1000000001', Binary16()) == -(3.0 + 2.0 ^ -9);
    assert FiniteValue{16}('0 11110 1111111111', Binary16()) == 65504.0;
    assert FiniteValue{16}('0 00001 0000000000', Binary16()) == 2.0 ^ -14;
    assert FiniteValue{16}('0 00000 0000000011', Binary16()) == 3.0 * 2.0 ^ -24;
    assert FiniteValue{32}(0x00000001[31:0], Binary32()) == 2.0 ^ -149;
    assert FiniteValue{19}('0 10000000 0000000001', Float19()) == 2.0 + 2.0 ^ -9;

    assert KindOf{16}('1 11111 0000000000', Binary16()) == Float_Infinite;
    assert KindOf{16}('0 11111 1000000000', Binary16()) == Float_QuietNaN;
    assert KindOf{16}('0 11111 0111111111', Binary16()) == Float_SignalingNaN;
    assert KindOf{16}('0 11111 0000000001', Binary16()) == Float_SignalingNaN;

    let flushed = Decode{32}(0x807fffff[31:0], LaneFormat());
    assert IsZero(flushed) && flushed.negative;
    assert !Finite(0.0).negative;
    return 0;
end;
