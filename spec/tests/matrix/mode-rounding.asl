// PTO-TEST: {"id":"MATRIX-MODE-ROUNDING-TEST-001","source":"spec/matrix/modes.asl","requirements":["MATRIX-MODE-ROUNDING-001"],"kind":"decode-positive","summary":"Some modes fix the rounding","pass_condition":"all 64 codes round as assigned and keep the saturation that was asked for","related_sources":[]}

func main() => integer
begin
    let asked = NumericExecutionControl { rounding_mode = NumericRound_RTO, saturating = TRUE };
    for code = 0 to 63 do
        let control = ModeControl(DecodeMode(code[5:0], TileDataType_FP32), asked);
        assert control.saturating;
        assert control.rounding_mode == (if code IN {25, 28} then NumericRound_RHB
            else if code IN {1, 16, 26, 32..34, 36, 37} then NumericRound_RNE
            else NumericRound_RTO);
    end;
    return 0;
end;
