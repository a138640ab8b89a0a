// PTO-TEST: {"id":"MATRIX-MAXIMUM-TEST-001","source":"spec/matrix/reduction.asl","requirements":["MATRIX-MAXIMUM-001"],"kind":"boundary","summary":"A reduction step selects the greater element","pass_condition":"order follows the type, numbers beat NaNs, and zeros prefer +0","related_sources":[]}

// Checks the step with its operands in both orders.
func Expect(x: integer, y: integer, data_type: TileDataType, want: integer, flags: Flags)
begin
    let (word, raised) = TileProfileMatrixReductionStepWithFlags(
        ToWord(x), ToWord(y), FALSE, data_type);
    assert word == ToWord(want) && raised == flags;
    let (swapped, raised_swapped) = TileProfileMatrixReductionStepWithFlags(
        ToWord(y), ToWord(x), FALSE, data_type);
    assert swapped == word && raised_swapped == raised;
end;

func main() => integer
begin
    Expect(0xffffffff, 1, TileDataType_S32, 1, NO_FLAGS);
    Expect(0xffffffff, 0xfffffffe, TileDataType_S32, -1, NO_FLAGS);
    Expect(0xffffffff, 1, TileDataType_U32, 0xffffffff, NO_FLAGS);
    Expect(0xbf800000, 0xc0000000, TileDataType_FP32, 0xbf800000, NO_FLAGS);
    Expect(0x00000001, 0xc0000000, TileDataType_FP32, 0x00000001, NO_FLAGS);
    Expect(0x00000001, 0x00000000, TileDataType_FP32, 0x00000001, NO_FLAGS);
    Expect(0x7fc00000, 0xff800000, TileDataType_FP32, 0xff800000, NO_FLAGS);
    Expect(0x7f800001, 0x3f800000, TileDataType_FP32, 0x3f800000, INVALID);
    Expect(0x7f800001, 0xffc12345, TileDataType_FP32, 0x7fc00000, INVALID);
    Expect(0x80000000, 0x00000000, TileDataType_FP32, 0, NO_FLAGS);
    Expect(0x80000000, 0x80000000, TileDataType_FP32, 0x80000000, NO_FLAGS);

    // Equal elements, told apart by the rest of their words.
    let (current, candidate) = (ToWord(0x13c00), ToWord(0x23c00));
    assert TileProfileMatrixReductionStep(current, candidate, FALSE, TileDataType_FP16) == current;
    return 0;
end;
