// PTO-UNIT: {"id":"PE-IMUL11","surface":"precision","classification":["imul11"],"depends_on":[]}
// The integer multiply of `math fast`.

// NDF-BEGIN: PE-IMUL11-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// Imul11 MUST multiply the low 11 bits of its operands as unsigned numbers, and
// keep the low 16 bits of the product.
// NDF-END: PE-IMUL11-001

pure func Imul11(a: bits(16), b: bits(16)) => bits(16)
begin
    return (UInt(a[10:0]) * UInt(b[10:0]))[15:0];
end;
