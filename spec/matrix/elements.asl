// PTO-UNIT: {"id":"MATRIX-ELEMENTS","surface":"matrix","classification":["elements"],"depends_on":["NUM-FORMATS","NUM-ENCODING"]}
// The types of a tile's elements. Each element travels in the low bits of a word.

// NDF-BEGIN: MATRIX-INTEGER-TYPES-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// An integer element MUST be read from the low bits of its word, in two's
// complement if its type is signed, and MUST be written extended to 64 bits.
// NDF-END: MATRIX-INTEGER-TYPES-001

// NDF-BEGIN: MATRIX-FLOAT-TYPES-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// FP64, FP32, TF32, HF32, FP16, BF16 and E5M2 MUST have the special values of
// [[NUM-DECODE-001]]. E4M3 and E8M0 MUST have no infinity, and a quiet NaN where
// every bit but the sign is set. HiF8 MUST have its NaN at 0x80 and infinities at
// 0x6f and 0xef. Narrower types have only finite values. A type's canonical NaN
// MUST be quiet, without payload and, where there is a choice, positive.
// NDF-END: MATRIX-FLOAT-TYPES-001

type Word of bits(64);

type TileDataType of enumeration {
    TileDataType_FP64, TileDataType_FP32, TileDataType_TF32, TileDataType_HF32,
    TileDataType_FP16, TileDataType_BF16, TileDataType_HiF8, TileDataType_E4M3,
    TileDataType_E5M2, TileDataType_E3M2, TileDataType_E2M3, TileDataType_E2M1X2,
    TileDataType_E1M2X2, TileDataType_E8M0, TileDataType_HiF4X2,
    TileDataType_S64, TileDataType_S32, TileDataType_S16, TileDataType_S8, TileDataType_S4X2,
    TileDataType_U64, TileDataType_U32, TileDataType_U16, TileDataType_U8, TileDataType_U4X2
};

pure func IsInteger(data_type: TileDataType) => boolean
begin
    return data_type IN {
        TileDataType_S64, TileDataType_S32, TileDataType_S16, TileDataType_S8, TileDataType_S4X2,
        TileDataType_U64, TileDataType_U32, TileDataType_U16, TileDataType_U8, TileDataType_U4X2
    };
end;

// The least and the greatest value of an integer type.
pure func IntegerRange(data_type: TileDataType) => (integer, integer)
begin
    case data_type of
        when TileDataType_S64  => return (-(2 ^ 63), 2 ^ 63 - 1);
        when TileDataType_S32  => return (-(2 ^ 31), 2 ^ 31 - 1);
        when TileDataType_S16  => return (-(2 ^ 15), 2 ^ 15 - 1);
        when TileDataType_S8   => return (-(2 ^ 7), 2 ^ 7 - 1);
        when TileDataType_S4X2 => return (-(2 ^ 3), 2 ^ 3 - 1);
        when TileDataType_U64  => return (0, 2 ^ 64 - 1);
        when TileDataType_U32  => return (0, 2 ^ 32 - 1);
        when TileDataType_U16  => return (0, 2 ^ 16 - 1);
        when TileDataType_U8   => return (0, 2 ^ 8 - 1);
        when TileDataType_U4X2 => return (0, 2 ^ 4 - 1);
    end;
end;

pure func IntegerValue(value: Word, data_type: TileDataType) => integer
begin
    case data_type of
        when TileDataType_S64  => return SInt(value);
        when TileDataType_S32  => return SInt(value[31:0]);
        when TileDataType_S16  => return SInt(value[15:0]);
        when TileDataType_S8   => return SInt(value[7:0]);
        when TileDataType_S4X2 => return SInt(value[3:0]);
        when TileDataType_U64  => return UInt(value);
        when TileDataType_U32  => return UInt(value[31:0]);
        when TileDataType_U16  => return UInt(value[15:0]);
        when TileDataType_U8   => return UInt(value[7:0]);
        when TileDataType_U4X2 => return UInt(value[3:0]);
    end;
end;

pure func ToWord(value: integer) => Word
begin
    return value[63:0];
end;

pure func BFloat16() => FloatFormat
begin
    return IEEEFormat(8, 7);
end;

constant E4M3_NAN = 0x7f;
constant HIF8_NAN = 0x80;
constant HIF8_INFINITY = 0x6f;

// A floating-point element taken apart: `code` is all of it but the sign.
type FloatElement of record {
    kind: FloatKind,
    negative: boolean,
    code: integer
};

pure func SplitSign{N}(pattern: bits(N), kind: FloatKind) => FloatElement
begin
    return FloatElement {
        kind = kind, negative = pattern[N - 1] == '1', code = UInt(pattern[N - 2:0])
    };
end;

pure func SplitIEEE{N}(pattern: bits(N), format: FloatFormat) => FloatElement
begin
    return SplitSign{N}(pattern, KindOf{N}(pattern, format));
end;

pure func SplitFloat(value: Word, data_type: TileDataType) => FloatElement
begin
    let byte = value[7:0];
    case data_type of
        when TileDataType_FP64 => return SplitIEEE{64}(value, IEEEFormat(11, 52));
        when TileDataType_FP32, TileDataType_TF32, TileDataType_HF32 =>
            return SplitIEEE{32}(value[31:0], Binary32());
        when TileDataType_FP16 => return SplitIEEE{16}(value[15:0], Binary16());
        when TileDataType_BF16 => return SplitIEEE{16}(value[15:0], BFloat16());
        when TileDataType_E5M2 => return SplitIEEE{8}(byte, IEEEFormat(5, 2));
        when TileDataType_E4M3 =>
            return SplitSign{8}(byte, if IsOnes(byte[6:0]) then Float_QuietNaN else Float_Finite);
        when TileDataType_E8M0 =>
            return SplitSign{9}('0' :: byte, if IsOnes(byte) then Float_QuietNaN else Float_Finite);
        when TileDataType_HiF8 =>
            return SplitSign{8}(byte, if UInt(byte) == HIF8_NAN then Float_QuietNaN
                else if UInt(byte[6:0]) == HIF8_INFINITY then Float_Infinite
                else Float_Finite);
        when TileDataType_E3M2, TileDataType_E2M3 =>
            return SplitSign{6}(value[5:0], Float_Finite);
        when TileDataType_E2M1X2, TileDataType_E1M2X2, TileDataType_HiF4X2 =>
            return SplitSign{4}(value[3:0], Float_Finite);
    end;
end;

pure func CanonicalNaN(data_type: TileDataType) => Word
begin
    case data_type of
        when TileDataType_FP64 => return ToWord(QuietNaNCode(IEEEFormat(11, 52)));
        when TileDataType_FP32, TileDataType_TF32, TileDataType_HF32 =>
            return ToWord(QuietNaNCode(Binary32()));
        when TileDataType_FP16 => return ToWord(QuietNaNCode(Binary16()));
        when TileDataType_BF16 => return ToWord(QuietNaNCode(BFloat16()));
        when TileDataType_E5M2 => return ToWord(QuietNaNCode(IEEEFormat(5, 2)));
        when TileDataType_E4M3 => return ToWord(E4M3_NAN);
        when TileDataType_E8M0 => return ToWord(0xff);
        when TileDataType_HiF8 => return ToWord(HIF8_NAN);
    end;
end;
