// C11 with the GNU extensions that numerical codes use, over the tokens that Terminals makes of the preprocessor's.
// Every choice is settled within a few tokens. Chains of operators, labels and else-ifs are flat lists, so their length
// costs no stack; precedence is applied when the tree is typed.
grammar C;

options { superClass = ScopedParser; }

tokens { Name, TypeName, NumberLiteral, CharacterLiteral, StringLiteral, Asm, BlockPragma, LinePragma, Numbers }

external
  : LinePragma
  | Asm ';'
  | staticAssertion
  | specifiers declaration[$specifiers.ctx]
  | declaration[null] // Implicit int.
  ;

declaration[SpecifiersContext types]
  : ';'
  | initialized[$types]
    ( (',' {expectName();} initialized[$types])* ';'
    | {enterFunction($ctx);} local* block {leaveScope();} // The locals are the parameters of an old-style definition.
    )
  ;

local : specifiers (initialized[$specifiers.ctx] (',' {expectName();} initialized[$specifiers.ctx])*)? ';' ;

initialized[SpecifiersContext types] : declarator {declare($types, $declarator.ctx);} ('=' initializer)? ;

staticAssertion : '_Static_assert' '(' assignment (',' StringLiteral+)? ')' ';' ;

specifiers : specifier+ ;

specifier
  : word='_Atomic' '(' typeName ')' {expectName();}
  | word=('typedef' | 'extern' | 'static' | 'auto' | 'register' | '_Thread_local' | 'inline' | 'const' | 'volatile'
      | 'void' | 'char' | 'short' | 'int' | 'long' | 'float' | 'double' | 'signed' | 'unsigned' | '_Bool' | '_Complex'
      | '__int128' | '_Atomic' | TypeName)
  | word='__typeof__' '(' (typeName | expression) ')' {expectName();}
  | word='_Alignas' '(' (typeName | expression) ')'
  | word=('struct' | 'union') (Name members? | members)
  | word='enum' (Name enumerators? | enumerators)
  ;

members : '{' (member | staticAssertion | ';')* '}' {expectName();} ;

member : specifiers (field (',' {expectName();} field)*)? ';' ;

field : declarator (':' assignment)? | ':' assignment ;

enumerators : '{' {expectName();} enumerator (',' {expectName();} enumerator)* ','? '}' {expectName();} ;

enumerator : Name ('=' assignment)? {declare($Name.text);} ;

// Abstract or not: the builder checks that a name stands only where one may.
declarator : pointer+ direct? | direct ;

pointer : '*' qualifier* ;

qualifier : 'const' | 'volatile' | '_Atomic' ;

direct : (Name | '(' declarator ')' | suffix) suffix* ;

suffix
  : '[' (qualifier | 'static')* ('*' | assignment)? ']'
  | '(' {enterScope();} (parameter (',' parameter)* (',' variadic='...')? | Name (',' Name)*)? {leaveScope();} ')'
  ;

parameter : specifiers (declarator {declare($specifiers.ctx, $declarator.ctx);})? ;

typeName : specifiers declarator? ;

initializer : assignment | braces ;

braces : '{' (element (',' element)* ','?)? '}' ;

element : (designator+ '=')? initializer | Numbers ; // See Tables.

designator : '.' Name | '[' assignment ('...' assignment)? ']' ;

block : '{' {enterScope();} (label | local | staticAssertion | LinePragma | statement)* {leaveScope();} '}' ;

label : (Name | 'case' assignment ('...' assignment)? | 'default') ':' ;

body : label* statement ;

statement
  : block # compound
  | expression? ';' # simple
  | {nestStatement();} 'if' branch ('else' 'if' branch)* ('else' body)? {leaveStatement();} # if
  | {nestStatement();} 'switch' branch {leaveStatement();} # switch
  | {nestStatement();} 'while' branch {leaveStatement();} # while
  | {nestStatement();} 'do' body 'while' '(' expression ')' ';' {leaveStatement();} # do
  | {nestStatement(); enterScope();} 'for' '(' (local | first=expression? ';') test=expression? ';' step=expression? ')'
    body {leaveScope(); leaveStatement();} # for
  | {nestStatement();} BlockPragma body {leaveStatement();} # construct
  | ('goto' Name | 'continue' | 'break' | 'return' expression?) ';' # jump
  | Asm ';' # assembly
  ;

branch : '(' expression ')' body ;

expression : assignment (',' assignment)* ;

assignment : operand (infix operand)* ;

infix
  : '*' | '/' | '%' | '+' | '-' | '<<' | '>>' | '<' | '>' | '<=' | '>=' | '==' | '!=' | '&' | '^' | '|' | '&&' | '||'
  | '=' | '*=' | '/=' | '%=' | '+=' | '-=' | '<<=' | '>>=' | '&=' | '^=' | '|='
  | '?' {nestOperator();} expression? {leaveOperator();} ':'
  ;

operand : '(' typeName ')' (braces postfix* | {nestOperator();} operand {leaveOperator();}) | unary ;

unary
  : ('++' | '--' | '&' | '*' | '+' | '-' | '~' | '!') {nestOperator();} operand {leaveOperator();} # prefixed
  | '&&' (Name | TypeName) # labelAddress
  | ('sizeof' | '_Alignof') ('(' typeName ')' (braces postfix*)? | {nestOperator();} unary {leaveOperator();}) # measure
  | (Name | NumberLiteral | CharacterLiteral | StringLiteral+ | '(' (expression | block) ')') postfix* # primary
  | '_Generic' '(' assignment (',' association)+ ')' postfix* # generic
  | '__builtin_offsetof' '(' typeName ',' {expectName();} Name postfix* ')' # offset
  ;

association : (typeName | 'default') ':' assignment ;

postfix
  : '[' (index=expression? (section=':' length=expression? (':' stride=expression?)?)?) ']'
  | '(' (assignment (',' assignment)*)? ')'
  | ('.' | '->') Name
  | '++'
  | '--'
  ;

// What the clauses of a pragma hold.
wholeExpression : expression EOF ;

wholeParameter : parameter EOF ;

wholeBraces : braces EOF ;
