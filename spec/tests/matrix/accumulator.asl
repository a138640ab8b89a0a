// PTO-TEST: {"id":"MATRIX-ACCUMULATOR-TEST-001","source":"spec/matrix/conversion.asl","requirements":["MATRIX-ACCUMULATOR-001"],"kind":"execution","summary":"Accumulators are read by type","pass_condition":"mode 0 passes a word through, or activates it as its own type","related_sources":[]}

func Expect(value: integer, data_type: TileDataType, relu_mode: bits(3), want: integer)
begin
    let control = NumericExecutionControl { rounding_mode = NumericRound_RNE, saturating = FALSE };
    let (word, raised) = TileProfileMatrixPostProcessWithFlags(
        ToWord(value), '000000', relu_mode, '0000', data_type, Ones{64}, Ones{64}, control);
    assert word == ToWord(want) && raised == NO_FLAGS;
end;

func main() => integer
begin
    Expect(0x12345678ff800001, TileDataType_FP32, RELU_NONE, 0x12345678ff800001);
    Expect(0x123456783f800001, TileDataType_FP32, RELU_PLAIN, 0x3f800001);
    Expect(0x1234567880000000, TileDataType_S32, RELU_PLAIN, 0);
    Expect(0x123456787fffffff, TileDataType_S32, RELU_PLAIN, 0x7fffffff);
    Expect(0x1234567880000000, TileDataType_U32, RELU_PLAIN, 0x80000000);

    Expect(0xc0400000, TileDataType_S8, RELU_PLAIN, -3);
    Expect(0xc0400000, TileDataType_FP16, RELU_PLAIN, 0xc200);
    Expect(0x0000fc00, TileDataType_FP16, RELU_PLAIN, 0xfc00);
    return 0;
end;
