// PTO-TEST: {"id":"MATRIX-FLOAT-TYPES-TEST-001","source":"spec/matrix/elements.asl","requirements":["MATRIX-FLOAT-TYPES-001"],"kind":"boundary","summary":"Floating-point types have their special values","pass_condition":"each type's canonical NaN is a quiet NaN, and its infinities and signs are in place","related_sources":[]}

func ExpectNaN(data_type: TileDataType, pattern: integer)
begin
    assert CanonicalNaN(data_type) == ToWord(pattern);
    assert SplitFloat(ToWord(pattern), data_type).kind == Float_QuietNaN;
end;

func ExpectNegative(data_type: TileDataType, pattern: integer, kind: FloatKind)
begin
    let element = SplitFloat(ToWord(pattern), data_type);
    assert element.negative && element.kind == kind;
end;

func main() => integer
begin
    ExpectNaN(TileDataType_FP64, 0x7ff8000000000000);
    ExpectNaN(TileDataType_FP32, 0x7fc00000);
    ExpectNaN(TileDataType_TF32, 0x7fc00000);
    ExpectNaN(TileDataType_HF32, 0x7fc00000);
    ExpectNaN(TileDataType_FP16, 0x7e00);
    ExpectNaN(TileDataType_BF16, 0x7fc0);
    ExpectNaN(TileDataType_E5M2, 0x7e);
    ExpectNaN(TileDataType_E4M3, 0x7f);
    ExpectNaN(TileDataType_E8M0, 0xff);
    ExpectNaN(TileDataType_HiF8, 0x80);

    ExpectNegative(TileDataType_FP64, 0xfff0000000000000, Float_Infinite);
    ExpectNegative(TileDataType_BF16, 0xff81, Float_SignalingNaN);
    ExpectNegative(TileDataType_E5M2, 0xfc, Float_Infinite);
    ExpectNegative(TileDataType_E4M3, 0xfe, Float_Finite);
    ExpectNegative(TileDataType_HiF8, 0xef, Float_Infinite);
    ExpectNegative(TileDataType_E3M2, 0x3f, Float_Finite);
    ExpectNegative(TileDataType_E2M1X2, 0xf, Float_Finite);
    assert !SplitFloat(ToWord(0xfe), TileDataType_E8M0).negative;
    return 0;
end;
