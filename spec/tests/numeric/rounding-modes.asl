// PTO-TEST: {"id":"NUM-ROUNDING-MODES-TEST-001","source":"spec/numeric/rounding.asl","requirements":["NUM-ROUNDING-MODES-001"],"kind":"boundary","summary":"Each rounding mode picks its neighbour","pass_condition":"exact values, ties and near ties of both signs round as the mode says","related_sources":[]}

// Checks how x rounds, and how -x does.
func Expect(x: real, mode: NumericRoundingMode, positive: integer, negative: integer)
begin
    let (up, up_inexact) = RoundToInteger(Finite(x), mode);
    let (down, down_inexact) = RoundToInteger(Finite(-x), mode);
    assert up == positive && down == negative;
    assert up_inexact == (Real(positive) != x) && down_inexact == up_inexact;
end;

func main() => integer
begin
    Expect(2.0,  NumericRound_RTM, 2, -2);
    Expect(2.25, NumericRound_RTM, 2, -3);
    Expect(2.0,  NumericRound_RTP, 2, -2);
    Expect(2.25, NumericRound_RTP, 3, -2);
    Expect(2.75, NumericRound_RTZ, 2, -2);
    Expect(2.0,  NumericRound_RTO, 2, -2);
    Expect(2.25, NumericRound_RTO, 3, -3);
    Expect(3.75, NumericRound_RTO, 3, -3);

    Expect(2.5,  NumericRound_RNE, 2, -2);
    Expect(2.51, NumericRound_RNE, 3, -3);
    Expect(3.49, NumericRound_RNE, 3, -3);
    Expect(3.5,  NumericRound_RNE, 4, -4);
    Expect(2.49, NumericRound_RNA, 2, -2);
    Expect(2.5,  NumericRound_RNA, 3, -3);
    Expect(2.51, NumericRound_RNA, 3, -3);
    Expect(2.49, NumericRound_RHB, 2, -2);
    Expect(2.5,  NumericRound_RHB, 3, -2);
    Expect(2.51, NumericRound_RHB, 3, -3);
    return 0;
end;
