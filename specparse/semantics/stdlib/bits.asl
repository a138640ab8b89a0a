// The standard functions that make, convert and count bitvectors.
// `__name(...)` is the primitive `Op.NAME` of ir/ops.py.

pure func UInt{N}(x: bits(N)) => integer{0 .. 2^N - 1}
begin
    return __uint(x);
end;

pure func SInt{N}(x: bits(N)) => integer{
    (if N == 0 then 0 else -(2^(N - 1))) .. (if N == 0 then 0 else 2^(N - 1) - 1)}
begin
    return __sint(N, x);
end;

pure func Len{N}(x: bits(N)) => integer{N}
begin
    return N;
end;

pure func Zeros{N}() => bits(N)
begin
    return __int_slice(0, 0, N);
end;

pure func Ones{N}() => bits(N)
begin
    return __int_slice(-1, 0, N);
end;

pure func IsZero{N}(x: bits(N)) => boolean
begin
    return __eq(UInt(x), 0);
end;

pure func IsOnes{N}(x: bits(N)) => boolean
begin
    return __eq(x, Ones{N});
end;

pure func ReplicateBit{N}(isZero: boolean) => bits(N)
begin
    return __int_slice(if isZero then 0 else -1, 0, N);
end;

pure func Replicate{N, M}(x: bits(M)) => bits(N)
begin
    return __replicate(N, M, x);
end;

pure func ZeroExtend{N, M}(x: bits(M)) => bits(N)
begin
    return __zero_extend(N, M, x);
end;

pure func SignExtend{N, M}(x: bits(M)) => bits(N)
begin
    return __sign_extend(N, M, x);
end;

pure func Extend{N, M}(x: bits(M), unsigned: boolean) => bits(N)
begin
    return if !unsigned then SignExtend{N, M}(x) else ZeroExtend{N, M}(x);
end;

pure func BitCount{N}(x: bits(N)) => integer{0 .. N}
begin
    return __bit_count(x);
end;

pure func LowestSetBit{N}(x: bits(N)) => integer{0 .. N}
begin
    return __lowest_set_bit(N, x);
end;

pure func LowestSetBitNZ{N}(x: bits(N)) => integer{0 .. N - 1}
begin
    assert UInt(x) != 0;
    return __lowest_set_bit(N, x);
end;

pure func HighestSetBit{N}(x: bits(N)) => integer{-1 .. N - 1}
begin
    return __highest_set_bit(x);
end;

pure func HighestSetBitNZ{N}(x: bits(N)) => integer{0 .. N - 1}
begin
    assert UInt(x) != 0;
    return __highest_set_bit(x);
end;

pure func CountLeadingZeroBits{N}(x: bits(N)) => integer{0 .. N}
begin
    return __sub(N - 1, HighestSetBit(x));
end;

pure func CountLeadingSignBits{N}(x: bits(N)) => integer{0 .. N - 1}
begin
    assert N >= 2;
    let magnitude = if x[N - 1] == '1' then NOT x else x;
    return __sub(N - 2, HighestSetBit(magnitude));
end;
