// PTO-TEST: {"id":"MATRIX-MODES-TEST-001","source":"spec/matrix/modes.asl","requirements":["MATRIX-MODES-001"],"kind":"decode-positive","summary":"Every mode code has its meaning","pass_condition":"all 64 codes give the assigned types, step and kind of parameter","related_sources":[]}

func main() => integer
begin
    for code = 0 to 63 do
        let mode = DecodeMode(code[5:0], TileDataType_U32);
        assert (mode.accumulator_type == TileDataType_S32)
            == (code IN {2..5, 12, 13, 17..20, 35, 39});
        assert (mode.accumulator_type == TileDataType_U32) == (code == 0);
        assert (mode.output_type == TileDataType_U32) == (code == 0);
        assert (mode.output_type == TileDataType_FP16) == (code IN {1, 4, 5, 32, 33});
        assert (mode.output_type == TileDataType_BF16) == (code IN {16, 34..36, 39});
        assert (mode.output_type == TileDataType_E4M3) == (code IN {26, 37});
        assert (mode.output_type == TileDataType_HiF8) == (code IN {25, 28});
        assert (mode.output_type == TileDataType_S16) == (code IN {12, 13, 19, 20});
        assert (mode.output_type == TileDataType_S8) == (code IN {2, 3, 23, 24});
        assert (mode.output_type == TileDataType_S4X2) == (code IN {17, 18});
        assert (mode.step == Quant_Keep) == (code == 0);
        assert (mode.step == Quant_Convert) == (code IN {1, 16});
        assert (mode.step == Quant_Shift) == (code IN {12, 13});
        assert (mode.step == Quant_Offset5) == (code IN {17, 18});
        assert (mode.step == Quant_Offset9) == (code IN {2, 3, 23, 24});
        assert (mode.step == Quant_Offset17) == (code IN {19, 20});
        assert HasScale(mode) == (code IN {2..5, 17..20, 23..28, 32..39});
        assert HasColumnParameters(code[5:0]) == (code IN {2, 4, 12, 18, 20, 23, 28, 33, 36..39});
    end;
    return 0;
end;
