// PTO-TEST: {"id":"MATRIX-MULTIPLIER-TEST-001","source":"spec/matrix/activation.asl","requirements":["MATRIX-MULTIPLIER-001"],"kind":"execution","summary":"The activation selects the multiplier","pass_condition":"only negative accumulators take zero or the slope, which replaces the scale","related_sources":[]}

func main() => integer
begin
    let quarter = '0 01111101 0000000000';
    for relu = 0 to 7 do
        let when_negative = if relu == 0 then 3.0 else if relu == 1 then 0.0 else 0.25;
        assert Multiplier(Finite(5.0), 3.0, relu[2:0], quarter) == 3.0;
        assert Multiplier(Finite(-5.0), 3.0, relu[2:0], quarter) == when_negative;
        assert Multiplier(FromSp(0x80000000[31:0]), 3.0, relu[2:0], quarter) == when_negative;
        // A slope that is not used need not be finite.
        assert Multiplier(FromSp(0xffc00000[31:0]), 3.0, relu[2:0], Ones{19}) == 3.0;
    end;
    return 0;
end;
