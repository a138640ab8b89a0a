// Merging equal nodes lost the inputs that nothing reads.
var Word: bits(8) = '10000000';

func Top(unused: bits(8), also_unused: integer{1..20}) => bits(24)
begin
    var v: real = Real(((UInt(Word) as integer) << 3) MOD 1002) / 3.0;
    if v > 6.0 then
        v = v / 2.0;
    end;
    for i = 1 to 14 do
        if v < 0.75 then
            v = v * 2.0;
        end;
    end;
    return RoundDown(v)[23:0];
end;
