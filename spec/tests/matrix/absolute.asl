// PTO-TEST: {"id":"MATRIX-ABSOLUTE-TEST-001","source":"spec/matrix/reduction.asl","requirements":["MATRIX-ABSOLUTE-001"],"kind":"boundary","summary":"max_abs compares absolute values","pass_condition":"either operand loses its sign, and the least S32 overflows","related_sources":[]}

func Expect(x: integer, y: integer, data_type: TileDataType, want: integer, flags: Flags)
begin
    let (word, raised) = TileProfileMatrixReductionStepWithFlags(
        ToWord(x), ToWord(y), TRUE, data_type);
    assert word == ToWord(want) && raised == flags;
end;

func main() => integer
begin
    Expect(-5, 3, TileDataType_S32, 5, NO_FLAGS);
    Expect(3, -5, TileDataType_S32, 5, NO_FLAGS);
    Expect(0x80000000, 3, TileDataType_S32, 0x7fffffff, OVERFLOW);
    Expect(3, 0x80000000, TileDataType_S32, 0x7fffffff, OVERFLOW);
    Expect(0x80000000, 3, TileDataType_U32, 0x80000000, NO_FLAGS);
    Expect(-128, 3, TileDataType_S8, 3, NO_FLAGS);
    Expect(0x3f800000, 0xc0000000, TileDataType_FP32, 0x40000000, NO_FLAGS);
    Expect(0xff800001, 0x80000000, TileDataType_FP32, 0, INVALID);
    return 0;
end;
