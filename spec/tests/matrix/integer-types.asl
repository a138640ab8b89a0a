// PTO-TEST: {"id":"MATRIX-INTEGER-TYPES-TEST-001","source":"spec/matrix/elements.asl","requirements":["MATRIX-INTEGER-TYPES-001"],"kind":"boundary","summary":"Integer types have their widths and signs","pass_condition":"each type's range is what its bits can hold, and higher bits are ignored","related_sources":[]}

func Expect(data_type: TileDataType, width: integer, signed: boolean)
begin
    let (least, most) = IntegerRange(data_type);
    assert IsInteger(data_type);
    assert least == (if signed then -(2 ^ (width - 1)) else 0);
    assert most == (least + 2 ^ width) - 1;
    assert IntegerValue(ToWord(most), data_type) == most;
    assert IntegerValue(ToWord(most + 1), data_type) == least;
end;

func main() => integer
begin
    Expect(TileDataType_S64, 64, TRUE);
    Expect(TileDataType_S32, 32, TRUE);
    Expect(TileDataType_S16, 16, TRUE);
    Expect(TileDataType_S8, 8, TRUE);
    Expect(TileDataType_S4X2, 4, TRUE);
    Expect(TileDataType_U64, 64, FALSE);
    Expect(TileDataType_U32, 32, FALSE);
    Expect(TileDataType_U16, 16, FALSE);
    Expect(TileDataType_U8, 8, FALSE);
    Expect(TileDataType_U4X2, 4, FALSE);
    assert !IsInteger(TileDataType_HiF4X2);
    assert ToWord(-1) == Ones{64};
    return 0;
end;
