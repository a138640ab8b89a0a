// PTO-UNIT: {"id":"MATRIX-TILE","surface":"matrix","classification":["tile"],"depends_on":["NUM-FORMATS","MATRIX-STATUS","MATRIX-ELEMENTS","MATRIX-MODES","MATRIX-ACTIVATION","MATRIX-CONVERSION"]}
// A small tile of accumulators, and the command that post-processes it.

// NDF-BEGIN: MATRIX-COLUMN-PARAMETERS-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// A mode that has a parameter for each column, and activation 3, MUST give every
// element its own column's word. The others MUST use the first word throughout.
// NDF-END: MATRIX-COLUMN-PARAMETERS-001

// NDF-BEGIN: MATRIX-LEGAL-COMMAND-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// A command is legal when its mode, activation and group size are assigned, its
// accumulators have the mode's type, and every scale and slope that it uses is
// finite. Post-processing MUST NOT fault on a legal command, whatever the tile.
// NDF-END: MATRIX-LEGAL-COMMAND-001

constant ROWS = 2;
constant COLUMNS = 24;

type Row of array [[COLUMNS]] of Word;
type Column of array [[ROWS]] of Word;
type Tile of array [[ROWS]] of Row;

type MatrixCommand of record {
    accumulator_type: TileDataType,
    pre_quant_mode: bits(6),
    quant_params: Row,
    relu_mode: bits(3),
    relu_params: Row,
    control: NumericExecutionControl,
    row_max: boolean,       // write each row's maximum
    row_max_init: boolean,  // and count row_max_in towards it
    row_max_in: Column,
    group_n_code: bits(4),  // unless zero, write each group's maximum
    max_abs: boolean        // take maxima of absolute values
};

pure func QuantParameter(command: MatrixCommand, column: integer) => Word
begin
    let by_column = HasColumnParameters(command.pre_quant_mode);
    return command.quant_params[[if by_column then column else 0]];
end;

pure func ReluParameter(command: MatrixCommand, column: integer) => Word
begin
    let by_column = command.relu_mode == RELU_COLUMN_SLOPES;
    return command.relu_params[[if by_column then column else 0]];
end;

pure func IsLegal(command: MatrixCommand) => boolean
begin
    let mode = DecodeMode(command.pre_quant_mode, command.accumulator_type);
    let has_slope = command.relu_mode != RELU_NONE && command.relu_mode != RELU_PLAIN;
    var legal = mode.step != Quant_Reserved
        && UInt(command.relu_mode) <= 3
        && UInt(command.group_n_code) <= 9
        && IsAccumulatorType(command.accumulator_type)
        && command.accumulator_type == mode.accumulator_type;
    for column = 0 to COLUMNS - 1 do
        let scale = KindOf{19}(QuantParameter(command, column)[31:13], Float19());
        let slope = KindOf{19}(ReluParameter(command, column)[18:0], Float19());
        legal = legal && (HasScale(mode) ==> scale == Float_Finite)
                      && (has_slope ==> slope == Float_Finite);
    end;
    return legal;
end;

pure func ConvertTile(accumulators: Tile, command: MatrixCommand) => (Tile, Flags)
begin
    let mode = DecodeMode(command.pre_quant_mode, command.accumulator_type);
    var converted: Tile;
    var flags = NO_FLAGS;
    for row = 0 to ROWS - 1 do
        for column = 0 to COLUMNS - 1 do
            let (element, raised) = TileProfileMatrixPostProcessWithFlags(
                accumulators[[row]][[column]], command.pre_quant_mode, command.relu_mode,
                command.group_n_code, mode.output_type, QuantParameter(command, column),
                ReluParameter(command, column), command.control);
            converted[[row]][[column]] = element;
            flags = flags OR raised;
        end;
    end;
    return (converted, flags);
end;
