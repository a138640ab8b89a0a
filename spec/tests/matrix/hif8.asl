// PTO-TEST: {"id":"MATRIX-HIF8-TEST-001","source":"spec/matrix/hif8.asl","requirements":["MATRIX-HIF8-001"],"kind":"boundary","summary":"HiF8 tapers its precision","pass_condition":"every band has its spacing and its pattern, and rounding carries between bands","related_sources":[]}

func Expect(x: real, pattern: bits(7), inexact: boolean)
begin
    let rounded = RoundToHiF8(Finite(x), NumericRound_RNE);
    assert rounded.code == UInt(pattern) && rounded.inexact == inexact;
    assert rounded.tiny == (x < 2.0 ^ -15);
end;

func main() => integer
begin
    Expect(1.125, '0001 001', FALSE);
    Expect(0.75, '001 1 100', FALSE);
    Expect(4.0, '01 0 0 000', FALSE);
    Expect(15.0, '01 0 1 111', FALSE);
    Expect(15.5, '10 0 00 00', TRUE);
    Expect(18.0, '10 0 00 00', TRUE);
    Expect(1.25 * 2.0 ^ -7, '10 1 11 01', FALSE);
    Expect(1.25 * 2.0 ^ 8, '11 0 000 0', TRUE);
    Expect(1.5 * 2.0 ^ -15, '11 1 111 1', FALSE);
    Expect(32768.0, '11 0 111 0', FALSE);

    Expect(1.5 * 2.0 ^ -16, '11 1 111 0', TRUE);
    Expect(2.0 ^ -16, '0000 111', FALSE);
    Expect(1.5 * 2.0 ^ -21, '0000 010', TRUE);
    Expect(2.0 ^ -22, '0000 001', FALSE);
    Expect(1.25 * 2.0 ^ -23, '0000 001', TRUE);
    Expect(2.0 ^ -23, '0000 000', TRUE);
    return 0;
end;
