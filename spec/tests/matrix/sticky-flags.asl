// PTO-TEST: {"id":"MATRIX-STICKY-FLAGS-TEST-001","source":"spec/matrix/status.asl","requirements":["MATRIX-STICKY-FLAGS-001"],"kind":"state-transition","summary":"Flags are sticky","pass_condition":"recorded flags add up in bits 36:32 and nothing else changes","related_sources":[]}

func main() => integer
begin
    assert NumericStatusFlags() == '00000';
    _SystemRegisters.core_state = 0xffffffe0ffffffff[63:0];
    RecordNumericStatusFlags(INEXACT OR INVALID);
    assert NumericStatusFlags() == '10001';
    RecordNumericStatusFlags(OVERFLOW OR INEXACT);
    assert NumericStatusFlags() == '10101';
    RecordNumericStatusFlags(UNDERFLOW);
    RecordNumericStatusFlags(NO_FLAGS);
    assert _SystemRegisters.core_state == 0xfffffffdffffffff[63:0];
    return 0;
end;
