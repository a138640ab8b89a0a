// == Sums and differences move whole ranges
func f(a: integer{1..3}, b: integer{10, 20})
begin
    let sum: integer{11..13, 21..23} = a + b;
    let gap: integer{7..9, 17..19} = b - a;
    let negated: integer{-3..-1} = -a;
    let short: integer{11..22} = a + b; // error: type-mismatch
    let loose: integer{1..3} = Abs(a); // error: type-mismatch
end;

// == Other operators are taken value by value
func f(a: integer{1..3}, n: integer{0..2})
begin
    let product: integer{10, 20, 30} = a * 10;
    let shifted: integer{1, 2, 4} = 1 << n;
    let halved: integer{0, 1} = a >> 1;
    let exact: integer{1} = a DIV 2;
    let floor: integer{0..1} = a DIVRM 2;
    let rest: integer{0..2} = 100 MOD a;
    let power: integer{1..4, 9} = a ^ n;
    let hole: integer{10, 30} = a * 10; // error: type-mismatch
    let smaller: integer{0..1} = 100 MOD a; // error: type-mismatch
end;

// == An operation that no operand survives is refused
func f(a: integer{1, 3}, negative: integer{-4..-1}, mixed: integer{-1..2})
begin
    let survives: integer{3, 6} = 6 DIV mixed;
    - = a DIV 2; // error: always-fails
    - = a MOD 0; // error: always-fails
    - = a << negative; // error: always-fails
    - = 2 ^ negative; // error: always-fails
end;

// == A negated literal is a formula, so its division fails only when it runs
func main() => integer
begin
    println -6 DIV 3; // prints: -2
    println -6 DIV 4; // fails
    return 0;
end;

// == A loop that never runs has a counter with no values
func main() => integer
begin
    for i = 1 to 0 do
        let twice: integer{0..7} = i * 2;
        println twice;
    end;
    println "done"; // prints: done
    return 0;
end;

// == A range too long to list cannot be inferred
func f(big: integer{0..20000}, small: integer{0..16384}, n: integer{0..511})
begin
    let listed = small * 2;
    let added = big + 1;
    let declared: integer{0..40000} = big * 2;
    let lost = big * 2; // error: imprecise-constraint
    let pairs = n * n; // error: imprecise-constraint
    let pending: integer{} = big MOD 4; // error: imprecise-constraint
    case big * 2 of when 0 => pass; end; // error: imprecise-constraint
end;

// == Symbolic bounds fit by equality, or by what their variables allow
func f{N: integer{4, 8}}(x: integer{0..N}, n: integer{2..5})
begin
    let same: integer{0..N} = x;
    let next: integer{1..N + 1} = x + 1;
    let widest: integer{0..8} = x;
    let certain: integer{0..N} = 4;
    let uncertain: integer{0..N} = 5; // error: type-mismatch
    let narrow: integer{0..7} = x; // error: type-mismatch
    for i = 0 to n - 1 do
        let moved: integer{4..8} = i + 4;
        let over: integer{4..7} = i + 4; // error: type-mismatch
    end;
end;

// == A choice has the constraints of both sides
func f(c: boolean, any: integer)
begin
    var either = if c then 1 else if !c then 5 else 9;
    either = 5;
    either = 2; // error: type-mismatch
    let wide: integer{1} = if c then 1 else any; // error: type-mismatch
    - = if c then 1 else '1'; // error: type-mismatch
    - = if 1 then 1 else 2; // error: type-mismatch
end;

// == Pending constraints come from the value
constant LIMIT: integer{} = 3;
config SIZE: integer{} = 3; // error: unconstrained-integer
func f(a: integer{1..2}, any: integer)
begin
    var taken: integer{} = a + LIMIT;
    taken = 5;
    taken = 6; // error: type-mismatch
    let pair: (integer{}, boolean) = (a, TRUE);
    let none: integer{} = any; // error: unconstrained-integer
    var unset: integer{}; // error: unconstrained-integer
end;

// == Bounds are fixed, constrained integers
func f(any: integer)
begin
    var changing: integer{1..4} = 1;
    let a: integer{0..changing} = 0; // error: side-effect
    let b: integer{0..any} = 0; // error: unconstrained-integer
    let c: integer{TRUE} = 0; // error: type-mismatch
end;
