// PTO-UNIT: {"id":"MATRIX-STATUS","surface":"matrix","classification":["status"],"depends_on":[]}
// PTO-STATE: {"id":"MATRIX-STATE-STATUS","classification":["matrix","status"],"scope":"system","owner":"MATRIX-STATUS","members":["_SystemRegisters"],"depends_on":[]}
// Exception flags, and the register that remembers them.

// NDF-BEGIN: MATRIX-STICKY-FLAGS-001
// ndf: kind=contract level=L1 layer=state status=accepted
// The numeric status MUST be bits 36:32 of the core state: from the top, inexact,
// underflow, overflow, division by zero and invalid. Recording flags MUST set
// them there, and MUST clear no flag and change no other bit.
// NDF-END: MATRIX-STICKY-FLAGS-001

type Flags of bits(5);

constant NO_FLAGS: Flags  = '00000';
constant INVALID: Flags   = '00001';
constant OVERFLOW: Flags  = '00100';
constant UNDERFLOW: Flags = '01000';
constant INEXACT: Flags   = '10000';

type SystemRegisterState of record { core_state: bits(64) };

var _SystemRegisters: SystemRegisterState;

pure func FlagsIf(condition: boolean, flags: Flags) => Flags
begin
    return if condition then flags else NO_FLAGS;
end;

readonly func NumericStatusFlags() => Flags
begin
    return _SystemRegisters.core_state[36:32];
end;

func RecordNumericStatusFlags(flags: Flags)
begin
    _SystemRegisters.core_state[36:32] = NumericStatusFlags() OR flags;
end;
