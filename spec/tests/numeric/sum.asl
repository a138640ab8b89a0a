// PTO-TEST: {"id":"NUM-SUM-TEST-001","source":"spec/numeric/arithmetic.asl","requirements":["NUM-SUM-001"],"kind":"boundary","summary":"Sums are exact","pass_condition":"special values and signed zeros follow IEEE 754","related_sources":[]}

func main() => integer
begin
    let infinity = FromHp('0 11111 0000000000');
    let minus_infinity = FromHp('1 11111 0000000000');
    let nan = FromHp('0 11111 0000000001');
    let minus_zero = FromHp('1 00000 0000000000');

    assert Value(Sum(Finite(2.0 ^ 100), Finite(-(2.0 ^ -100)))) == 2.0 ^ 100 - 2.0 ^ -100;
    assert Value(Sum(Finite(1.0), Finite(-3.0))) == -2.0;
    assert IsNaN(Sum(nan, infinity)) && IsNaN(Sum(Finite(1.0), nan));
    assert IsNaN(Sum(infinity, minus_infinity));
    assert ToHp(Sum(infinity, infinity)) == ToHp(infinity);
    assert ToHp(Sum(infinity, Finite(-(2.0 ^ 100)))) == ToHp(infinity);
    assert ToHp(Sum(Finite(2.0 ^ 100), minus_infinity)) == ToHp(minus_infinity);
    assert Sum(minus_zero, minus_zero).negative;
    assert !Sum(minus_zero, Finite(0.0)).negative;
    assert !Sum(Finite(1.0), Finite(-1.0)).negative;
    return 0;
end;
