// == Two named types are never interchangeable
type Metres of integer;
type Feet of integer;
type Length of Metres;
func f(m: Metres)
begin
    let plain: integer = m;
    let back: Feet = plain;
    let summed: Feet = m + 0;
    let told: Feet = m as Feet;
    let wrong: Feet = m; // error: type-mismatch
    let alias: Length = m; // error: type-mismatch
    let unknown: Yards = 1; // error: undefined-name
end;

// == Arrays need equal elements, and tuples fitting items
func f(small: array [[2]] of integer{0..1})
begin
    let same: array [[1 + 1]] of integer{0..1} = small;
    let pair: (integer, bit) = (1, '1');
    let wider: array [[2]] of integer = small; // error: type-mismatch
    let longer: array [[3]] of integer{0..1} = small; // error: type-mismatch
    let triple: (integer, bit, bit) = pair; // error: type-mismatch
    - = small[[TRUE]]; // error: type-mismatch
    - = small[0]; // error: type-mismatch
    - = pair[[0]]; // error: type-mismatch
    - = pair.item2; // error: unknown-field
end;

// == A record value gives each field once
type Point of record { x: integer, y: bit };
type Twice of record { x: integer, x: bit }; // error: duplicate-name
func f(p: Point)
begin
    - = Point { y = '1', x = p.x };
    - = Point { x = 1 }; // error: missing-field
    - = Point { x = 1, y = '1', z = 2 }; // error: unknown-field
    - = Point { x = 1, y = '1', x = 2 }; // error: duplicate-name
    - = Point { x = 1, y = 1 }; // error: type-mismatch
    - = p.z; // error: unknown-field
    - = p == p; // error: bad-operands
    println p; // error: type-mismatch
end;

// == Records of the same fields convert by name, not by position
type First of record { a: integer, b: integer };
type Second of record { b: integer, a: integer };
func main() => integer
begin
    let first = First { a = 1, b = 2 };
    let second = first as Second;
    println second.a, second.b; // prints: 12
    let chosen: First = if second.a == 1 then second else first;
    let (inner, -) = (second, 0) as (First, integer);
    println chosen.a, chosen.b, inner.a, inner.b; // prints: 1212
    return 0;
end;

// == Variables start at their base values
type Colour of enumeration { Red, Green };
type Cell of record { colour: Colour, level: integer{-9..-2, 2, 7} };
func Blank{N}() => bits(N) begin var x: bits(N); var a: array [[N]] of bit; return x; end;
func main() => integer
begin
    var cells: array [[2]] of Cell;
    var i, j: integer{-3..3};
    var rest: (boolean, real, string);
    println cells[[1]].colour, cells[[1]].level, i, j; // prints: Red200
    println rest.item0, rest.item1, rest.item2, Blank{8}; // prints: FALSE00x00
    println ARBITRARY: integer{4..6}, ARBITRARY: bits(4), ARBITRARY: Colour; // prints: 40x0Red
    return 0;
end;

// == Some types have no base value
func f{N}(x: bits(N))
begin
    var symbolic: integer{1..N}; // error: no-base-value
    var empty: array [[2]] of integer{2..1}; // error: no-base-value
    var negative: bits(-1); // error: no-base-value
end;

// == An arbitrary value needs a type that has one
func Pick{N}(x: bits(N)) => integer begin return ARBITRARY: integer{2..N}; end; // fails
func main() => integer
begin
    println Pick{3}('000'); // prints: 2
    return Pick{1}('0');
end;

// == Operators
type Colour of enumeration { Red, Green };
func main() => integer
begin
    println -7 DIVRM 2, " ", -7 MOD 2, " ", 2 ^ 10, " ", -8 >> 1, " ", 3 << 2; // prints: -4 1 1024 -4 12
    println 1.5 * 2, " ", 1.0 / 3.0, " ", 2.0 ^ -2, " ", -(0.5 - 2.0), " ", 0.5 < 1.0; // prints: 3 1/3 1/4 3/2 TRUE
    println '1111' + 2, '0000' - '0001', NOT '0101', '0011' XOR '0110', '1' :: '000'; // prints: 0x10xf0xa0x50x8
    println FALSE ==> 1 DIV Abs(0) == 1, TRUE <=> FALSE, Red != Green, "a" == "a"; // prints: TRUEFALSETRUETRUE
    println "n" ++ 1 ++ TRUE ++ Green ++ '1010' ++ 0.5; // prints: n1TRUEGreen0xa1/2
    return 0;
end;

// == Operators take only their own types
type Colour of enumeration { Red };
type Shape of enumeration { Round };
func f()
begin
    - = 1 / 2; // error: bad-operands
    - = 1 + 1.0; // error: bad-operands
    - = 1 + '1'; // error: bad-operands
    - = '1' AND '11'; // error: bad-operands
    - = '1' < '0'; // error: bad-operands
    - = TRUE && TRUE && 1; // error: bad-operands
    - = Red == Round; // error: bad-operands
    - = !1; // error: bad-operands
    - = NOT TRUE; // error: bad-operands
    - = -'1'; // error: bad-operands
    - = "a" ++ (1, 2); // error: type-mismatch
end;

// == The number of an item may hold underscores, as any number may
func main() => integer
begin
    println (7, 8).item0_1; // prints: 8
    return 0;
end;
