// The standard functions that shift, rotate and align bitvectors. A name that ends in `_C` also
// gives the last bit moved out. `__name(...)` is the primitive `Op.NAME` of ir/ops.py.

pure func LSL{N}(x: bits(N), shift: integer) => bits(N)
begin
    return __lsl(N, x, shift);
end;

pure func LSR{N}(x: bits(N), shift: integer) => bits(N)
begin
    return __lsr(N, x, shift);
end;

pure func ASR{N}(x: bits(N), shift: integer) => bits(N)
begin
    return __asr(N, x, shift);
end;

pure func ROR{N}(x: bits(N), shift: integer) => bits(N)
begin
    assert shift >= 0;
    let places = shift MOD Max(N, 1);
    return __bits_or(LSR{N}(x, places), LSL{N}(x, N - places));
end;

pure func ROL{N}(x: bits(N), shift: integer) => bits(N)
begin
    assert shift >= 0;
    let places = shift MOD Max(N, 1);
    return __bits_or(LSL{N}(x, places), LSR{N}(x, N - places));
end;

pure func LSL_C{N}(x: bits(N), shift: integer) => (bits(N), bit)
begin
    assert shift >= 1;
    return (LSL{N}(x, shift), if N == 0 then '0' else LSL{N}(x, shift - 1)[N - 1]);
end;

pure func LSR_C{N}(x: bits(N), shift: integer) => (bits(N), bit)
begin
    assert shift >= 1;
    return (LSR{N}(x, shift), if N == 0 then '0' else LSR{N}(x, shift - 1)[0]);
end;

pure func ASR_C{N}(x: bits(N), shift: integer) => (bits(N), bit)
begin
    assert shift >= 1;
    let nearly = ASR{N}(x, shift - 1);
    return (ASR{N}(nearly, 1), nearly[0]);
end;

pure func ROR_C{N}(x: bits(N), shift: integer) => (bits(N), bit)
begin
    assert shift >= 1;
    let rotated = ROR{N}(x, shift);
    return (rotated, if N == 0 then '0' else rotated[N - 1]);
end;

pure func ROL_C{N}(x: bits(N), shift: integer) => (bits(N), bit)
begin
    assert shift >= 1;
    let rotated = ROL{N}(x, shift);
    return (rotated, if N == 0 then '0' else rotated[0]);
end;

pure func AlignDownP2{N}(x: bits(N), p2: integer{0 .. N}) => bits(N)
begin
    return __lsl(N, LSR{N}(x, p2), p2);
end;

pure func AlignUpP2{N}(x: bits(N), p2: integer{0 .. N}) => bits(N)
begin
    return __int_slice(AlignUpP2(UInt(x), p2), 0, N);
end;

pure func IsAlignedP2{N}(x: bits(N), p2: integer{0 .. N}) => boolean
begin
    return __eq(LSL{N}(LSR{N}(x, p2), p2), x);
end;

pure func AlignDown{N}(x: bits(N), y: integer{1 .. N}) => bits(N)
begin
    assert y < N;
    return __lsl(N, LSR{N}(x, y), y);
end;

pure func AlignUp{N}(x: bits(N), y: integer{1 .. N}) => bits(N)
begin
    assert y < N || UInt(x) == 0;
    return __int_slice(AlignUpP2(UInt(x), y), 0, N);
end;

pure func AlignDownSize{N}(x: bits(N), size: integer{1 .. 2^N}) => bits(N)
begin
    return __int_slice(AlignDownSize(UInt(x), size), 0, N);
end;

pure func AlignUpSize{N}(x: bits(N), size: integer{1 .. 2^N}) => bits(N)
begin
    return __int_slice(AlignUpSize(UInt(x), size), 0, N);
end;

pure func IsAlignedSize{N}(x: bits(N), size: integer{1 .. 2^N}) => boolean
begin
    return __eq(UInt(x) MOD size, 0);
end;
