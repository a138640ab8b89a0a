// PTO-UNIT: {"id":"PE-ACCUMULATORS","surface":"precision","classification":["accumulators"],"depends_on":["PE-DOT-PRODUCT"]}
// PTO-STATE: {"id":"PE-STATE-ACCUMULATORS","classification":["precision","accumulators"],"scope":"pe","owner":"PE-ACCUMULATORS","members":["_Accumulators"],"depends_on":[]}
// The dot-product unit's registers.

// NDF-BEGIN: PE-ACCUMULATORS-001
// ndf: kind=contract level=L1 layer=state status=accepted
// The PE MUST have four accumulators, which start at +0. Clearing one to +0, or
// adding a product to it by [[PE-DOT-STEP-001]], MUST leave the others as they
// are. Reading one by [[PE-DOT-STORE-001]] MUST change none.
// NDF-END: PE-ACCUMULATORS-001

type AccumulatorIndex of integer {0..3};

var _Accumulators: array [[4]] of Accumulator;

func DotClear(index: AccumulatorIndex)
begin
    _Accumulators[[index]] = Zeros{34};
end;

func DotAccumulate(index: AccumulatorIndex, a: bits(32), b: bits(32))
begin
    _Accumulators[[index]] = Fdps(_Accumulators[[index]], a, b);
end;

readonly func DotRead(index: AccumulatorIndex) => bits(32)
begin
    return Fstdpas(_Accumulators[[index]]);
end;
