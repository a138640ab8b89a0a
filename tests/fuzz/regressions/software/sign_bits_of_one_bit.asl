// One bit has no bits after its sign, and counting them is an error.
func main() => integer
begin
    println CountLeadingSignBits('11');
    println CountLeadingSignBits('1');
    return 0;
end;
