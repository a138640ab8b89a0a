// PTO-TEST: {"id":"NUM-PRODUCT-TEST-001","source":"spec/numeric/arithmetic.asl","requirements":["NUM-PRODUCT-001"],"kind":"boundary","summary":"Products are exact","pass_condition":"special values and signs follow IEEE 754","related_sources":[]}

func main() => integer
begin
    let infinity = FromHp('0 11111 0000000000');
    let nan = FromHp('0 11111 1000000000');
    let zero = Finite(0.0);

    assert Value(Product(Finite(-1.1), Finite(-1.1))) == 1.21;
    assert Value(Product(Finite(3.0), Finite(-0.5))) == -1.5;
    assert IsNaN(Product(nan, zero)) && IsNaN(Product(infinity, nan));
    assert IsNaN(Product(infinity, zero)) && IsNaN(Product(zero, infinity));
    assert ToHp(Product(Finite(-0.5), infinity)) == '1 11111 0000000000';
    assert ToHp(Product(infinity, Finite(0.5))) == '0 11111 0000000000';
    assert ToHp(Product(zero, Finite(-2.0))) == '1 00000 0000000000';
    return 0;
end;
