// PTO-UNIT: {"id":"MATRIX-COMMIT","surface":"matrix","classification":["commit"],"depends_on":["MATRIX-STATUS","MATRIX-TILE","MATRIX-MAXIMA"]}
// PTO-STATE: {"id":"MATRIX-STATE-OUTPUTS","classification":["matrix","outputs"],"scope":"pe","owner":"MATRIX-COMMIT","members":["_Result","_RowMax","_GroupMax"],"depends_on":[]}
// Post-processing a whole tile.

// NDF-BEGIN: MATRIX-COMMIT-001
// ndf: kind=contract level=L1 layer=state status=accepted
// A legal command MUST publish the result tile, each enabled auxiliary output and
// the flags of all of them as one commit, and leave a disabled output as it was.
// A command that [[MATRIX-LEGAL-COMMAND-001]] rejects MUST change nothing. Neither
// faults.
// NDF-END: MATRIX-COMMIT-001

var _Result: Tile;
var _RowMax: Column;
var _GroupMax: GroupTile;

// Returns whether the command was legal.
func CommitMatrixResult(accumulators: Tile, command: MatrixCommand) => boolean
begin
    if !IsLegal(command) then
        return FALSE;
    end;
    let (result, result_flags) = ConvertTile(accumulators, command);
    let (row_max, row_flags) = if command.row_max
        then RowMaxima(accumulators, command) else (_RowMax, NO_FLAGS);
    let (group_max, group_flags) = if !IsZero(command.group_n_code)
        then GroupMaxima(accumulators, command) else (_GroupMax, NO_FLAGS);

    _Result = result;
    _RowMax = row_max;
    _GroupMax = group_max;
    RecordNumericStatusFlags(result_flags OR row_flags OR group_flags);
    return TRUE;
end;
