// PTO-UNIT: {"id":"MATRIX-MAXIMA","surface":"matrix","classification":["maxima"],"depends_on":["MATRIX-STATUS","MATRIX-ELEMENTS","MATRIX-REDUCTION","MATRIX-TILE"]}
// The auxiliary outputs: the maximum of each row, and of each group of columns.

// NDF-BEGIN: MATRIX-MAXIMA-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// Maxima MUST be reduced from the raw accumulators, left to right, by
// [[MATRIX-MAXIMUM-001]]. With row_max_init, a row's maximum MUST also cover its
// word of row_max_in. Group sizes 1 to 9 MUST mean 8, 16, 32, 48 and so on up to
// 128 columns, and a row's last group MUST end with the row.
// NDF-END: MATRIX-MAXIMA-001

constant GROUPS = COLUMNS DIV 8;

// A row's groups come first; any words after them are zero.
type GroupTile of array [[ROWS]] of array [[GROUPS]] of Word;

pure func MaximumOf(row: Row, first: integer, count: integer, command: MatrixCommand)
    => (Word, Flags)
begin
    var greatest = row[[first]];
    var flags = NO_FLAGS;
    for column = 0 to COLUMNS - 1 do
        if first < column && column < first + count then
            let (greater, raised) = TileProfileMatrixReductionStepWithFlags(
                greatest, row[[column]], command.max_abs, command.accumulator_type);
            greatest = greater;
            flags = flags OR raised;
        end;
    end;
    return (greatest, flags);
end;

pure func RowMaxima(accumulators: Tile, command: MatrixCommand) => (Column, Flags)
begin
    var maxima: Column;
    var flags = NO_FLAGS;
    for row = 0 to ROWS - 1 do
        let (own, own_flags) = MaximumOf(accumulators[[row]], 0, COLUMNS, command);
        let (greatest, raised) = if command.row_max_init
            then TileProfileMatrixReductionStepWithFlags(
                command.row_max_in[[row]], own, command.max_abs, command.accumulator_type)
            else (own, NO_FLAGS);
        maxima[[row]] = greatest;
        flags = flags OR own_flags OR raised;
    end;
    return (maxima, flags);
end;

pure func GroupMaxima(accumulators: Tile, command: MatrixCommand) => (GroupTile, Flags)
begin
    let code = UInt(command.group_n_code);
    let size = if code == 1 then 8 else 16 * (code - 1);
    var maxima: GroupTile;
    var flags = NO_FLAGS;
    for row = 0 to ROWS - 1 do
        for group = 0 to GROUPS - 1 do
            let first = group * size;
            if first < COLUMNS then
                let (greatest, raised) = MaximumOf(accumulators[[row]], first, size, command);
                maxima[[row]][[group]] = greatest;
                flags = flags OR raised;
            end;
        end;
    end;
    return (maxima, flags);
end;
