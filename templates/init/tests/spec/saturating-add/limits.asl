// PTO-TEST: {"id":"PTO-AVS-SATURATING-ADD-001","source":"spec/saturating-add.asl","requirements":["PTO-SATURATING-ADD-001"],"kind":"boundary","summary":"sums at and past both limits","pass_condition":"only a sum past a limit is clamped and flagged","related_sources":[]}

func ExpectSum(a: integer, b: integer, expected: integer, clamped: boolean)
begin
    let (sum, flag) = SaturatingAdd(a[7:0], b[7:0]);
    assert SInt(sum) == expected;
    assert flag == clamped;
end;

func main() => integer
begin
    ExpectSum(100, 27, 127, FALSE);
    ExpectSum(100, 28, 127, TRUE);
    ExpectSum(-100, -28, -128, FALSE);
    ExpectSum(-100, -29, -128, TRUE);
    return 0;
end;
