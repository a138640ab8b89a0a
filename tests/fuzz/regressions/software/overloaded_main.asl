// The entry point's symbol has a suffix when `main` is overloaded.
func main(status: integer) => integer
begin
    return status;
end;

func main() => integer
begin
    return main(3);
end;
