// == Widths are equal as polynomials
func f{N, M}(a: bits(N), b: bits(M))
begin
    let joined: bits(M + N) = a :: b;
    let doubled: bits(N << 1) = a :: a;
    let half = N DIV 2;
    let halves: bits(N) = a[0 +: half] :: a[half +: half];
    let square: bits((N + M) * (N - M)) = Zeros{N * N - M * M};
    let cancelled: bits(N) = Zeros{(N DIV M) * M};
    - = a == b; // error: bad-operands
    let longer: bits(N + 1) = a; // error: type-mismatch
end;

// == Other widths are equal only if they are written alike
pure func Size(n: integer) => integer{1..8} begin return 4; end;
func f{N}(a: bits(N))
begin
    let same = N;
    - = Zeros{N DIVRM 2} == Zeros{same DIVRM 2};
    - = Zeros{Size(N + 1)} == Zeros{Size(1 + same)};
    - = Zeros{Size(1)} == Zeros{Size(2)}; // error: bad-operands
    - = Zeros{Size(1)} == '0000'; // error: bad-operands
    let folded: bits(8) = Zeros{2 ^ (4 - 1)};
end;

// == A width is a fixed, constrained integer
config WIDE: integer{4, 8} = 4;
let FOUR = 4;
func f(any: integer)
begin
    var changing: integer{4} = 4;
    let known: bits(FOUR) = '0000';
    let configured: bits(WIDE) = '0000'; // error: type-mismatch
    var a: bits(any); // error: unconstrained-integer
    var b: bits(changing); // error: side-effect
end;

// == Parameters are passed, and put into the result's type
func Double{N}(x: bits(N)) => bits(2 * N) begin return x :: x; end;
func Top{N}(x: bits(N)) => integer{N - 1} begin return N - 1; end;
func main() => integer
begin
    let twice: bits(4) = Double{2}('10');
    let top: integer{3} = Top{4}(twice);
    println twice, " ", top, " ", ZeroExtend{8}(twice), " ", Len(twice); // prints: 0xa 3 0x0a 4
    return 0;
end;

// == Only the standard library lets a parameter be left out
func Same{N: integer{2, 4}}(x: bits(N)) => bits(N) begin return x; end;
func Plain(x: bit) begin pass; end;
func f(any: integer)
begin
    var changing: integer{2} = 2;
    - = Same('10'); // error: bad-call
    - = Same{2, 2}('10'); // error: bad-call
    - = Same{3}('101'); // error: type-mismatch
    - = Same{4}('10'); // error: type-mismatch
    - = Same{changing}('10'); // error: side-effect
    - = Zeros{any}; // error: unconstrained-integer
    - = Zeros(); // error: bad-call
    - = UInt(3); // error: type-mismatch
    Plain{1}('1'); // error: bad-call
end;

// == Parameters are declared in the order in which the types name them
func Sound{N, M}(x: bits(M)) => bits(N) begin unreachable; end;
func Swapped{M, N}(x: bits(M)) => bits(N) begin unreachable; end; // error: bad-parameters
func Unused{N}(x: bit) begin pass; end; // error: bad-parameters
func Missing(x: bits(N)) begin pass; end; // error: undefined-name
func Twice{N, N}(x: bits(N)) begin pass; end; // error: duplicate-name
func Called(x: bits(Len('1'))) begin pass; end; // error: bad-parameters
func Fraction{N: real}(x: bits(N)) begin pass; end; // error: type-mismatch

// == Conversions are checked when they run
func Fit{N}(x: bits(N)) => bits(2) begin return x as bits(2); end; // fails
func main() => integer
begin
    let any: integer = 3;
    println any as integer{0..3}, Fit{2}('01'); // prints: 30x1
    let (a, b) = (any, '1') as (integer{3}, bit);
    println a, b; // prints: 30x1
    - = Fit{3}('001');
    return 0;
end;

// == An integer outside its asserted type fails
func main() => integer
begin
    let any: integer = 4;
    return any as {0..3}; // fails
end;

// == Conversions keep the kind of a value
func f()
begin
    - = 1 as real; // error: bad-conversion
    - = '1' as integer; // error: bad-conversion
    - = (1, 2) as (integer, integer, integer); // error: bad-conversion
end;

// == A width that the rules see through is not checked again
func Halves{N}(x: bits(N)) begin let y: bits((N DIV 2) * 2) = x; println NOT y; end;
func Asserted(n: integer)
begin
    let size = n as integer{1..4};
    let y: bits(n as integer{1..2}) = Ones{size};
    println y + 1;
    var fresh: bits(n as integer{1..2}); // fails
end;
func main() => integer
begin
    Halves{3}('101'); // prints: 0x2
    Asserted(3); // prints: 0x0
    return 0;
end;

// == Widths are equal if they are written alike, whatever they hold
func Alike(n: integer, code: bits(4))
begin
    var x = Zeros{if (n + 1) IN {1, 2} then 1 else 2};
    x = Ones{if (n + 1) IN {1, 2} then 1 else 2};
    var y = Zeros{UInt((NOT code)[0, 1])};
    y = Ones{UInt((NOT code)[0, 1])};
    println x, y;
end;
func main() => integer
begin
    Alike(5, '1100'); // prints: 0x30x7
    return 0;
end;

// == Widths differ if their parts do
type Pair of record { a: integer{1..8}, b: integer{1..8} };
func Unlike(code: bits(4))
begin
    var x = Zeros{UInt((NOT code)[0, 1])};
    x = Ones{UInt((code + 1)[0, 1])}; // error: type-mismatch
    var y = Zeros{Pair { a = 1, b = 2 }.a};
    y = Ones{Pair { b = 1, a = 2 }.a}; // error: type-mismatch
end;

// == A pure function may give a config as a parameter
config LANES: integer{1..8} = 3;
pure func Most(scale: integer{1..2}) => integer begin return UInt(Ones{LANES * scale}); end;
func main() => integer
begin
    println Most(2); // prints: 63
    return 0;
end;

// == A config is not pure anywhere else
config LANES: integer{1..8} = 3;
pure func Both() => integer begin return UInt(Ones{LANES}) + LANES; end; // error: side-effect

// == A config is no constant, even as a parameter
config LANES: integer{1..8} = 3;
constant MOST = UInt(Ones{LANES}); // also: side-effect
