// PTO-TEST: {"id":"MATRIX-LEGAL-COMMAND-TEST-001","source":"spec/matrix/tile.asl","requirements":["MATRIX-LEGAL-COMMAND-001"],"kind":"fault","summary":"Illegal commands are recognised","pass_condition":"unassigned codes, a wrong type and parameters that are used but not finite are rejected","related_sources":[]}

func main() => integer
begin
    var legal: MatrixCommand;
    legal.accumulator_type = TileDataType_FP32;
    legal.pre_quant_mode = 27[5:0];
    legal.relu_mode = '010';
    legal.group_n_code = '1001';
    legal.quant_params[[COLUMNS - 1]] = ToWord(0x7f800000);
    legal.relu_params[[COLUMNS - 1]] = ToWord(0x7f800000 >> 13);
    assert IsLegal(legal);

    var command = legal;
    command.pre_quant_mode = 6[5:0];
    assert !IsLegal(command);
    command.pre_quant_mode = 5[5:0];
    assert !IsLegal(command);
    command.pre_quant_mode = 38[5:0];
    assert !IsLegal(command);

    command = legal;
    command.relu_mode = '100';
    assert !IsLegal(command);
    command.relu_mode = RELU_COLUMN_SLOPES;
    assert !IsLegal(command);
    command.relu_params[[COLUMNS - 1]] = Zeros{64};
    assert IsLegal(command);
    command.relu_params[[0]] = Ones{64};
    assert !IsLegal(command);

    command = legal;
    command.group_n_code = '1010';
    assert !IsLegal(command);

    command = legal;
    command.pre_quant_mode = Zeros{6};
    command.relu_mode = RELU_PLAIN;
    command.quant_params[[0]] = Ones{64};
    command.relu_params[[0]] = Ones{64};
    assert IsLegal(command);
    command.relu_mode = RELU_NONE;
    assert IsLegal(command);
    command.accumulator_type = TileDataType_FP16;
    assert !IsLegal(command);
    return 0;
end;
