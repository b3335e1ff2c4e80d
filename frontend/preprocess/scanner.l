/* Cuts text into preprocessing tokens, blanks and comments. scan.c has removed the line splices. */

%top{
#include "frontend/preprocess/lexeme.h"
}

%{
#define YY_DECL int lexeme_read(Lexeme *lexeme, yyscan_t yyscanner)
#define YY_USER_ACTION *lexeme = (Lexeme){yytext, (uint32_t)yyleng};
#define YY_FATAL_ERROR(message) context_fail(yyget_extra(yyscanner), 0, "%s", message)
%}

%option reentrant full 8bit never-interactive nodefault
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree
%option prefix="clopt_scan_" extra-type="Context *"

/* No-break and other Unicode spaces come with code pasted from a web page. \xA0 is Latin-1's. */
WIDE_BLANK  \xC2?\xA0|\xE2\x80[\x80-\x8B\xAF]|\xE2\x81\x9F|\xE3\x80\x80|\xEF\xBB\xBF
BLANK       [ \t\f\v]|{WIDE_BLANK}

/* The blocks of UTF-8 that hold letters: typographic quotes, dashes and signs stay errors. */
TAIL        [\x80-\xBF]
TWO_BYTES   \xC2\xB5|\xC3[\x80-\x96\x98-\xB6\xB8-\xBF]|[\xC4-\xDF]{TAIL}
THREE_BYTES ([\xE0\xE1\xE4-\xED]{TAIL}|\xE2[\x82\x84]|\xE3[\x81-\xBF]){TAIL}
HEX4        [0-9A-Fa-f]{4}
LETTER      [A-Za-z_$]|{TWO_BYTES}|{THREE_BYTES}
ANY_LETTER  {LETTER}|\\u{HEX4}|\\U{HEX4}{HEX4}

IN_STRING   ([^"\\\r\n]|\\[^\r\n])*
IN_QUOTES   ([^'\\\r\n]|\\[^\r\n])*
REMARK      ({BLANK}|:)[^\r\n]*

%%

{BLANK}+                                            return LEXEME_BLANK;
\r\n|\r|\n                                          return LEXEME_LINE_END;

"//"{BLANK}*clopt{BLANK}+off{REMARK}?               |
"/*"{BLANK}*clopt{BLANK}+off{BLANK}*"*/"            return LEXEME_FENCE_OPEN;
"//"{BLANK}*clopt{BLANK}+on{REMARK}?                |
"/*"{BLANK}*clopt{BLANK}+on{BLANK}*"*/"             return LEXEME_FENCE_CLOSE;
"//"[^\r\n]*                                        |
"/*"([^*]|"*"+[^*/])*"*"+"/"                        return LEXEME_COMMENT;
"/*"                                                return LEXEME_UNCLOSED_COMMENT;

{LETTER}({LETTER}|[0-9])*                           return TOKEN_IDENTIFIER;
{ANY_LETTER}({ANY_LETTER}|[0-9])*                   return LEXEME_ESCAPED_NAME;
"."?[0-9]([0-9A-Za-z_.]|[eEpP][+-])*                return TOKEN_NUMBER;
L?'{IN_QUOTES}'                                     return TOKEN_CHARACTER;
L?\"{IN_STRING}\"                                   return TOKEN_STRING;

"..."|"->"|"++"|"--"|"&&"|"||"|"##"                 |
("<<"|">>"|[-+*/%&|^<>=!])"="?                      |
[][(){}.~?:;,#]                                     return TOKEN_PUNCTUATOR;
"<:"|":>"|"<%"|"%>"|"%:"|"%:%:"                     return LEXEME_DIGRAPH;

'{IN_QUOTES}|\"{IN_STRING}                          |
[\xC2-\xF4]{TAIL}{1,3}|.                            return TOKEN_OTHER;

%%

void *yyalloc(yy_size_t size, yyscan_t reader) {
    return context_allocate(yyget_extra(reader), size);
}

// flex grows only buffers of its own and its stack of buffers. Here it has one, which is lent.
void *yyrealloc(void *memory, yy_size_t size, yyscan_t reader) {
    context_fail(yyget_extra(reader), 0, "internal error: the scanner's buffer cannot grow");
}

void yyfree(void *memory, yyscan_t reader) {
}

void *lexeme_reader_create(Context *cx, char *text, size_t length) {
    yyscan_t reader;
    yylex_init_extra(cx, &reader);
    yy_scan_buffer(text, length + 2, reader);
    return reader;
}
