// == Globals are declared in any order, and initialised as they are needed
let Total = Twice() + Base;
readonly func Twice() => integer begin return 2 * Base; end;
var Base: integer = SIZE;
constant SIZE = Square(HALF);
constant HALF = 2;
pure func Square(n: integer) => integer begin return n * n; end;
func main() => integer
begin
    println Total; // prints: 12
    return 0;
end;

// == Initialisers with side effects run from the last declaration back
func Say(text: string) => integer begin print text; return 0; end;
var A = Say("a");
var B = Say("b");
var C = Say("c");
var D = Say("d");
func main() => integer
begin
    println "!", C + B; // prints: bcda!0
    return 0;
end;

// == Constants and configs are pure, single values
var Count: integer;
let LATE = 1;
constant A = Count; // error: side-effect
constant B = LATE; // error: side-effect
config C: integer = LATE; // error: side-effect
constant D = (1, 2); // error: type-mismatch
config E: (bit, bit) = ('1', '1'); // error: type-mismatch
constant F = 1 DIV Abs(0); // error: bad-constant
var G: bit = 1; // error: type-mismatch
pragma hint missing; // error: undefined-name

// == A constant that fails in a function is reported there too
pure func Half(n: integer) => integer
begin
    assert IsEven(n); // error: bad-constant
    return n DIV 2;
end;
constant A = Half(3); // also: bad-constant

// == Types, labels and storage share their names
type Colour of enumeration { Red }; // also: duplicate-name
var Red: integer; // also: duplicate-name
func Colour() begin pass; end;

// == A label appears once
type Colour of enumeration { Red, Red }; // error: duplicate-name

// == A type or global cannot depend on itself
type List of record { next: List }; // error: cyclic-declaration

// == A cycle is reported once
constant A = B;
constant B = A; // error: cyclic-declaration

// == A cycle may pass through the body of a function
func Reset() => integer begin Count = 0; return 0; end;
var Count: integer = Reset(); // error: cyclic-declaration

// == An unused argument may take the name of a global that is checked later
constant early = 1;
func f(early: integer) begin pass; end;
func g(late: integer) begin pass; end; // error: duplicate-name
constant late = 1;
func h(Red: Colour) begin pass; end; // error: duplicate-name
type Colour of enumeration { Red };
