// Reads build options as clang and clBuildProgram take them.
#include "frontend/options.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct Standard {
    const char *name;
    int version;
} Standard;

static const Standard standards[] = {{"CL", 100},    {"CL1.0", 100}, {"CL1.1", 110}, {"CL1.2", 120},
                                     {"CL2.0", 200}, {"CL3.0", 300}, {"CL3.1", 310}};

// These are passed on to a driver, and mean nothing here.
static const char *const inert_flags[] = {
    "-cl-opt-disable",
    "-cl-strict-aliasing",
    "-cl-kernel-arg-info",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-no-subgroup-ifp",
    "-cl-no-stdinc",
    "-g",
};
static const char *const vendor_prefixes[] = {"-cl-nv-",   "-cl-intel-", "-cl-arm-",
                                              "-cl-qcom-", "-cl-ext=",   "-W"};

bool options_groups_are_uniform(const BuildOptions *options) {
    return options->uniform_groups || (options_standard(options) < 200 && !options->uneven_groups);
}

int options_standard(const BuildOptions *options) {
    return options->standard ? options->standard : 120;
}

bool options_keeps(const BuildOptions *options, const char *macro) {
    FOR_EACH (kept, &options->kept_macros)
        if (strcmp(*kept, macro) == 0)
            return true;
    return false;
}

const MacroOption *options_find_macro(const BuildOptions *options, const char *text) {
    const size_t length = strcspn(text, "=(");
    const MacroOption *last = NULL;
    FOR_EACH (macro, &options->macros)
        if (strcspn(macro->text, "=(") == length && memcmp(macro->text, text, length) == 0)
            last = macro;
    return last;
}

static int read_standard(Context *cx, const char *name, Location location) {
    for (size_t i = 0; i < LENGTH_OF(standards); i++)
        if (strcasecmp(name, standards[i].name) == 0)
            return standards[i].version;
    if (strncasecmp(name, "CLC++", strlen("CLC++")) == 0)
        context_fail(cx, location, "-cl-std=%s is C++ for OpenCL; clopt reads OpenCL C only", name);
    context_fail(cx, location, "unknown -cl-std=%s; use CL1.0, CL1.1, CL1.2, CL2.0, CL3.0 or CL3.1",
                 name);
}

static void set_implied_flags(BuildOptions *options) {
    options->finite_math |= options->fast_relaxed_math;
    options->unsafe_math |= options->fast_relaxed_math;
    options->no_signed_zeros |= options->unsafe_math;
    options->mad_enable |= options->unsafe_math;
    options->denorms_are_zero |= options->unsafe_math;
}

// Returns false if the word is no flag of OpenCL's.
static bool take_flag(Context *cx, BuildOptions *options, const char *word, Location location) {
    const struct {
        const char *name;
        bool *field;
    } flags[] = {
        {"-cl-mad-enable", &options->mad_enable},
        {"-cl-finite-math-only", &options->finite_math},
        {"-cl-no-signed-zeros", &options->no_signed_zeros},
        {"-cl-unsafe-math-optimizations", &options->unsafe_math},
        {"-cl-fast-relaxed-math", &options->fast_relaxed_math},
        {"-cl-denorms-are-zero", &options->denorms_are_zero},
        {"-cl-single-precision-constant", &options->single_precision_constant},
        {"-cl-uniform-work-group-size", &options->uniform_groups},
        {"-w", &options->no_warnings},
        {"-Werror", &options->warnings_are_errors},
    };
    Strings known = {0};
    for (size_t i = 0; i < LENGTH_OF(flags); i++) {
        if (strcmp(word, flags[i].name) == 0) {
            *flags[i].field = true;
            set_implied_flags(options);
            return true;
        }
        VECTOR_PUSH(cx, &known, flags[i].name);
    }
    for (size_t i = 0; i < LENGTH_OF(inert_flags); i++) {
        if (strcmp(word, inert_flags[i]) == 0)
            return true;
        VECTOR_PUSH(cx, &known, inert_flags[i]);
    }
    for (size_t i = 0; i < LENGTH_OF(vendor_prefixes); i++) {
        if (string_starts_with(word, vendor_prefixes[i])) {
            options->uneven_groups |= strstr(word, "non-uniform") != NULL;
            return true;
        }
    }
    if (string_starts_with(word, "-cl-"))
        context_fail(cx, location, "unknown build option '%s'%s", word,
                     string_suggestion(cx, word, &known));
    return false;
}

static void check_macro_name(Context *cx, const char *option, const char *text, Location location) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '$' ||
           (unsigned char)text[length] >= 0x80)
        length++;
    bool may_go_on = option[1] == 'D' && (text[length] == '=' || text[length] == '(');
    if (length == 0 || isdigit((unsigned char)text[0]) || (text[length] && !may_go_on))
        context_fail(cx, location, "%s needs the name of a macro, not '%s'", option, text);
}

static void take_value(Context *cx, BuildOptions *options, const char *option, const char *value,
                       Location location) {
    value = string_duplicate(cx, value);
    if (strcmp(option, "-include") == 0) {
        VECTOR_PUSH(cx, &options->forced_includes, value);
        VECTOR_PUSH(cx, &options->words, option);
        VECTOR_PUSH(cx, &options->words, value);
        return;
    }
    if (strcmp(option, "-I") == 0) {
        VECTOR_PUSH(cx, &options->include_folders, value);
    } else if (strcmp(option, "-cl-std=") == 0) {
        options->standard = read_standard(cx, value, location);
    } else {
        check_macro_name(cx, option, value, location);
        VECTOR_PUSH(cx, &options->macros, (MacroOption){value, option[1] == 'U'});
    }
    VECTOR_PUSH(cx, &options->words, string_format(cx, "%s%s", option, value));
}

size_t options_take(Context *cx, BuildOptions *options, const char *const *words, size_t count,
                    Location location) {
    static const char *const with_value[] = {"-D", "-U", "-I", "-include", "-cl-std="};
    const char *word = strcmp(words[0], "-cl-std") == 0 ? "-cl-std=" : words[0];
    for (size_t i = 0; i < LENGTH_OF(with_value); i++) {
        if (!string_starts_with(word, with_value[i]))
            continue;
        const char *joined = word + strlen(with_value[i]);
        if (!*joined && (count < 2 || !*words[1]))
            context_fail(cx, location, "%s needs a value", words[0]);
        take_value(cx, options, with_value[i], *joined ? joined : words[1], location);
        return *joined ? 1 : 2;
    }
    if (!take_flag(cx, options, word, location))
        return 0;
    VECTOR_PUSH(cx, &options->words, string_duplicate(cx, word));
    return 1;
}

// How many bytes of blank stand at `at`; a no-break space has two.
static size_t blank_length(const char *at) {
    return string_starts_with(at, "\xC2\xA0") ? 2 : isspace((unsigned char)*at) != 0;
}

// Returns the end of the word. A quote that is not closed is an ordinary character.
static const char *read_word(Context *cx, const char *at, Text *word) {
    for (char quote = 0; *at && (quote || !blank_length(at)); at++) {
        if (*at == '\\' && at[1] && strchr(quote ? "\"\\" : "\"' ", at[1]) && quote != '\'')
            text_append(cx, word, ++at, 1);
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\'') && strchr(at + 1, *at))
            quote = *at;
        else
            text_append(cx, word, at, 1);
    }
    return at;
}

Strings options_split(Context *cx, const char *string) {
    Strings words = {0};
    while (*string) {
        if (blank_length(string)) {
            string += blank_length(string);
            continue;
        }
        Text word = {0};
        string = read_word(cx, string, &word);
        VECTOR_PUSH(cx, &words, text_string(&word));
    }
    return words;
}

// Drivers take these beside OpenCL's own, and they change no meaning, so they are left out. On the
// command line and in scripts, -O names a preset instead.
static bool is_driver_option(const char *word) {
    static const char *const prefixes[] = {"-save-temps", "-fbin-", "-fno-bin-"};
    for (size_t i = 0; i < LENGTH_OF(prefixes); i++)
        if (string_starts_with(word, prefixes[i]))
            return true;
    return string_starts_with(word, "-O") && isdigit((unsigned char)word[2]) && !word[3];
}

void options_take_string(Context *cx, BuildOptions *options, const char *string,
                         Location location) {
    Strings words = options_split(cx, string);
    for (size_t at = 0; at < words.count;) {
        const size_t taken =
            options_take(cx, options, words.items + at, words.count - at, location);
        if (taken == 0 && !is_driver_option(words.items[at]))
            context_fail(cx, location, "'%s' is not an OpenCL build option", words.items[at]);
        at += taken ? taken : 1;
    }
}

// Drivers take quotes around a folder or a value, and not around the whole option.
static void put_word(Context *cx, Text *text, const char *word) {
    if (!strpbrk(word, " \t")) {
        text_put(cx, text, word);
        return;
    }
    size_t unquoted = word[0] != '-' ? 0 : strcspn(word, "= \t") + 1;
    if (unquoted > 0 && (word[1] != 'D' || word[unquoted - 1] != '='))
        unquoted = 2;
    text_printf(cx, text, "%.*s\"%s\"", (int)unquoted, word, word + unquoted);
}

const char *options_to_string(Context *cx, const BuildOptions *options) {
    Text text = {0};
    FOR_EACH (word, &options->words) {
        if (text.length > 0)
            text_put(cx, &text, " ");
        put_word(cx, &text, *word);
    }
    return text_string(&text);
}
