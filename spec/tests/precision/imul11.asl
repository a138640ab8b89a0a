// PTO-TEST: {"id":"PE-IMUL11-TEST-001","source":"spec/precision/imul11.asl","requirements":["PE-IMUL11-001"],"kind":"boundary","summary":"Imul11 multiplies eleven bits","pass_condition":"higher bits are ignored and the product wraps at sixteen","related_sources":[]}

func main() => integer
begin
    assert UInt(Imul11(2048[15:0], 2[15:0])) == 0;
    assert UInt(Imul11(3[15:0], 2049[15:0])) == 3;
    assert UInt(Imul11((-3)[15:0], 5[15:0])) == 10225;
    assert UInt(Imul11(2047[15:0], 2047[15:0])) == (2047 * 2047) MOD 65536;
    return 0;
end;
