// PTO-TEST: {"id":"NUM-ROUND-TO-FORMAT-TEST-001","source":"spec/numeric/rounding.asl","requirements":["NUM-ROUND-TO-FORMAT-001"],"kind":"boundary","summary":"Rounding follows a format's spacing","pass_condition":"codes, inexactness and tininess are right in and around the subnormal range","related_sources":[]}

func Expect(x: real, format: FloatFormat, code: integer, inexact: boolean, tiny: boolean)
begin
    let rounded = Round(Finite(x), format, NumericRound_RNE);
    assert rounded.code == code && rounded.inexact == inexact && rounded.tiny == tiny;
end;

func main() => integer
begin
    Expect(0.0, Binary16(), 0, FALSE, FALSE);
    Expect(1.0, Binary16(), 0x3c00, FALSE, FALSE);
    Expect(1.0 + 2.0 ^ -11, Binary16(), 0x3c00, TRUE, FALSE);
    Expect(1.0 + 2.0 ^ -11 + 2.0 ^ -80, Binary16(), 0x3c01, TRUE, FALSE);
    Expect(2.0 - 2.0 ^ -11, Binary16(), 0x4000, TRUE, FALSE);
    Expect(2.0 ^ 20, Binary16(), 0x8c00, FALSE, FALSE);

    Expect(2.0 ^ -14, Binary16(), 0x0400, FALSE, FALSE);
    Expect(2.0 ^ -14 - 2.0 ^ -25, Binary16(), 0x0400, TRUE, TRUE);
    Expect(2.0 ^ -24, Binary16(), 1, FALSE, TRUE);
    Expect(2.0 ^ -25, Binary16(), 0, TRUE, TRUE);

    Expect(2.0 ^ -126 - 2.0 ^ -151, LaneFormat(), 0x00800000, TRUE, TRUE);
    Expect(2.0 ^ -126 - 2.0 ^ -150, LaneFormat(), 0, TRUE, TRUE);

    assert Round(Finite(-1.0001), Binary16(), NumericRound_RTM).code == 0x3c01;
    assert Round(Finite(-1.0001), Binary16(), NumericRound_RTP).code == 0x3c00;
    return 0;
end;
