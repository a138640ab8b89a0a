// The standard functions on integers. `__name(...)` is the primitive `Op.NAME` of ir/ops.py.

pure func Min(a: integer, b: integer) => integer
begin
    return if b < a then b else a;
end;

pure func Max(a: integer, b: integer) => integer
begin
    return if b > a then b else a;
end;

pure func Abs(x: integer) => integer
begin
    return if x >= 0 then x else -x;
end;

pure func IsEven(a: integer) => boolean
begin
    return __eq(a MOD 2, 0);
end;

pure func IsOdd(a: integer) => boolean
begin
    return __ne(a MOD 2, 0);
end;

pure func FloorLog2(a: integer) => integer
begin
    return __floor_log2(a);
end;

pure func CeilLog2(a: integer) => integer
begin
    assert a >= 1;
    return __floor_log2(2 * a - 1);
end;

pure func FloorPow2(x: integer) => integer
begin
    return __shl(1, FloorLog2(x));
end;

pure func CeilPow2(x: integer) => integer
begin
    assert x >= 0;
    return __shl(1, CeilLog2(Max(x, 1)));
end;

pure func IsPow2(x: integer) => boolean
begin
    return x >= 1 && x == FloorPow2(x);
end;

pure func AlignDownSize(x: integer, size: integer) => integer
begin
    assert x >= 0;
    return __mul(x DIVRM size, size);
end;

pure func AlignUpSize(x: integer, size: integer) => integer
begin
    assert x >= 0;
    return __mul(((x + size) - 1) DIVRM size, size);
end;

pure func IsAlignedSize(x: integer, size: integer) => boolean
begin
    return __eq(x MOD size, 0);
end;

pure func AlignDownP2(x: integer, p2: integer) => integer
begin
    assert x >= 0;
    return __shl(x >> p2, p2);
end;

pure func AlignUpP2(x: integer, p2: integer) => integer
begin
    assert x >= 0;
    return __shl(((x + (1 << p2)) - 1) >> p2, p2);
end;

pure func IsAlignedP2(x: integer, p2: integer) => boolean
begin
    return __eq((x >> p2) << p2, x);
end;
