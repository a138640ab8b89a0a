// PTO-UNIT: {"id":"NUM-ROUNDING","surface":"numeric","classification":["rounding"],"depends_on":["NUM-FORMATS"]}
// The one place where an exact value loses digits, for every format and mode.

// NDF-BEGIN: NUM-ROUNDING-MODES-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// A representable value MUST be kept. Any other MUST become one of its two
// representable neighbours: the lower (RTM), the higher (RTP), the one nearer
// to zero (RTZ), the odd one (RTO), or the nearer one, with a tie going to the
// even one (RNE), away from zero (RNA) or to the higher one (RHB).
// NDF-END: NUM-ROUNDING-MODES-001

// NDF-BEGIN: NUM-ROUND-TO-FORMAT-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// A value MUST be rounded once, by [[NUM-ROUNDING-MODES-001]], to the precision
// of its format, with no upper limit on the exponent. Below the smallest normal
// number, a format with subnormals MUST keep that number's spacing. A format
// without them MUST round at full precision, and only then replace a result
// that is still below the smallest normal number by zero.
// NDF-END: NUM-ROUND-TO-FORMAT-001

type NumericRoundingMode of enumeration {
    NumericRound_RNE, NumericRound_RTM, NumericRound_RTP, NumericRound_RTZ,
    NumericRound_RNA, NumericRound_RTO, NumericRound_RHB
};

// Whether a magnitude that lies `remainder` of the way from step `lower` to the
// next step takes that next step.
pure func RoundsAway(lower: integer, remainder: real, negative: boolean,
                     mode: NumericRoundingMode) => boolean
begin
    let odd = lower MOD 2 == 1;
    let inexact = remainder != 0.0;
    let tie = remainder == 0.5;
    case mode of
        when NumericRound_RNE => return remainder > 0.5 || (tie && odd);
        when NumericRound_RNA => return remainder > 0.5 || tie;
        when NumericRound_RHB => return remainder > 0.5 || (tie && !negative);
        when NumericRound_RTM => return inexact && negative;
        when NumericRound_RTP => return inexact && !negative;
        when NumericRound_RTO => return inexact && !odd;
        when NumericRound_RTZ => return FALSE;
    end;
end;

// The integer that a finite value rounds to, and whether they differ.
pure func RoundToInteger(x: Float, mode: NumericRoundingMode) => (integer, boolean)
begin
    let lower = RoundDown(x.magnitude);
    let remainder = x.magnitude - Real(lower);
    let rounded = lower + (if RoundsAway(lower, remainder, x.negative, mode) then 1 else 0);
    return (if x.negative then -rounded else rounded, remainder != 0.0);
end;

// A format's magnitudes, counted upwards from zero, are its exponent and
// fraction fields read as one integer. That count is a magnitude's `code`.
type Rounded of record {
    code: integer,
    inexact: boolean,
    tiny: boolean  // below the smallest normal number before rounding
};

pure func Round(x: Float, format: FloatFormat, mode: NumericRoundingMode) => Rounded
begin
    if x.magnitude == 0.0 then
        return Rounded { code = 0, inexact = FALSE, tiny = FALSE };
    end;
    let F = format.fraction_bits;
    let min_exponent = 1 - format.bias;
    let leading = ILog2(x.magnitude);
    let exponent = if format.subnormals then Max(leading, min_exponent) else leading;

    // Measured in units of the last place, the neighbours are integers.
    let scaled = x.magnitude * 2.0 ^ (F - exponent);
    let significand = RoundDown(scaled);
    let remainder = scaled - Real(significand);
    let lower = (exponent - min_exponent) * 2 ^ F + significand;
    let code = lower + (if RoundsAway(lower, remainder, x.negative, mode) then 1 else 0);

    let flushed = !format.subnormals && code < 2 ^ F;
    return Rounded {
        code = if flushed then 0 else code,
        inexact = flushed || remainder != 0.0,
        tiny = leading < min_exponent
    };
end;
