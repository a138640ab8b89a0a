// PTO-TEST: {"id":"PE-ACCUMULATORS-TEST-001","source":"spec/precision/accumulators.asl","requirements":["PE-ACCUMULATORS-001"],"kind":"state-transition","summary":"The four accumulators are independent","pass_condition":"each holds its own sum until it alone is cleared","related_sources":[]}

func main() => integer
begin
    let two = 0x40000000[31:0];
    for index = 0 to 3 do
        assert IsZero(DotRead(index));
        for term = 0 to index do
            DotAccumulate(index, two, two);
        end;
    end;
    DotClear(1);
    assert DotRead(0) == 0x40800000[31:0];
    assert DotRead(1) == Zeros{32};
    assert DotRead(2) == 0x41400000[31:0];
    assert DotRead(3) == 0x41800000[31:0];
    assert DotRead(3) == 0x41800000[31:0];
    return 0;
end;
