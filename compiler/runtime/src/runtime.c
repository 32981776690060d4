// Strata's runtime, for programs that run outside its simulator.
//
//     riscv64-linux-gnu-gcc -static program.s runtime.c -lm
//
// A trap keeps the output, explains itself on standard error and exits with status 3.
// Memory is never freed.

#define _XOPEN_SOURCE 700

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef MINIMBT_HEAP_LIMIT
#define MINIMBT_HEAP_LIMIT (UINT64_C(4) << 30)
#endif

enum { TRAP_STATUS = 3, STACK_BYTES = 32 << 20, CHUNK_BYTES = 1 << 20 };

typedef struct {
    int32_t length;
    int32_t characters[];
} String;

void minimbt_main(void);

// Traps

static _Noreturn void trap(const char *format, ...) {
    va_list arguments;

    fflush(stdout);
    fputs("error: ", stderr);

    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);

    fputc('\n', stderr);
    _Exit(TRAP_STATUS);
}

void minimbt_trap_index(int32_t index, int32_t length) {
    trap("index %d is out of bounds: the length is %d", index, length);
}

void minimbt_trap_division(void) { trap("division by zero"); }
void minimbt_trap_length(int32_t length) { trap("an array cannot have length %d", length); }

// Memory

static void *allocate(uint64_t bytes) {
    static char *next;
    static uint64_t room, taken;

    bytes = bytes == 0 ? 8 : (bytes + 7) & ~UINT64_C(7);

    if (bytes > room) {
        room = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
        taken += room;
        next = taken <= MINIMBT_HEAP_LIMIT ? malloc(room) : NULL;

        if (next == NULL) trap("out of memory");
    }

    void *object = next;
    next += bytes;
    room -= bytes;

    return object;
}

void *minimbt_malloc(int32_t bytes) { return allocate((uint32_t)bytes); }
void *minimbt_malloc_data(int32_t bytes) { return allocate((uint32_t)bytes); }

#define DEFINE_CREATE(name, Element)                                   \
    void *name(int32_t length, Element value) {                        \
        if (length < 0) minimbt_trap_length(length);                   \
                                                                       \
        Element *buffer = allocate((uint64_t)length * sizeof value);   \
        for (int32_t i = 0; i < length; i++) buffer[i] = value;        \
                                                                       \
        return buffer;                                                 \
    }

DEFINE_CREATE(minimbt_create_bool_array, bool)
DEFINE_CREATE(minimbt_create_array, int32_t)
DEFINE_CREATE(minimbt_create_int64_array, int64_t)
DEFINE_CREATE(minimbt_create_single_array, float)
DEFINE_CREATE(minimbt_create_float_array, double)
DEFINE_CREATE(minimbt_create_ptr_array, void *)

void *minimbt_grow_buffer(void *old, int32_t length, int32_t capacity, int32_t size, bool pointers) {
    (void)pointers;
    if (capacity < 0) trap("out of memory");

    void *buffer = allocate((uint64_t)capacity * size);
    if (length > 0) memcpy(buffer, old, (size_t)length * size);

    return buffer;
}

// Input and output

// Bytes that were read too early, the next one last. `ungetc` promises room for only one.
static int unread[3];
static int unread_count;

// An editor may have put a byte-order mark in front of the input. It is not part of the text.
static void skip_byte_order_mark(void) {
    static const int mark[] = {0xef, 0xbb, 0xbf};

    for (int matched = 0; matched < 3; matched++) {
        int byte = getchar();
        if (byte == mark[matched]) continue;

        unread[unread_count++] = byte;
        while (matched > 0) unread[unread_count++] = mark[--matched];
        return;
    }
}

int32_t minimbt_read_char(void) {
    static bool has_started;
    if (!has_started) skip_byte_order_mark();
    has_started = true;

    return unread_count > 0 ? unread[--unread_count] : getchar();
}

int32_t minimbt_read_int(void) {
    int byte = minimbt_read_char();
    while (isspace(byte)) byte = minimbt_read_char();

    bool negative = byte == '-';
    if (byte == '-' || byte == '+') byte = minimbt_read_char();

    uint32_t number = isdigit(byte) ? 0 : (uint32_t)INT32_MIN;
    for (; isdigit(byte); byte = minimbt_read_char()) number = number * 10 + (byte - '0');

    unread[unread_count++] = byte;
    return (int32_t)(negative ? -number : number);
}

// Hosts disagree on the sign of a NaN, and `printf` would show it.
static double canonical(double value) { return isnan(value) ? NAN : value; }

void minimbt_print_endline(void) { putchar('\n'); }
void minimbt_print_char(int32_t byte) { putchar(byte); }
void minimbt_print_bool(bool value) { fputs(value ? "true" : "false", stdout); }
void minimbt_print_int(int32_t value) { printf("%" PRId32, value); }
void minimbt_print_uint(int32_t value) { printf("%" PRIu32, (uint32_t)value); }
void minimbt_print_int64(int64_t value) { printf("%" PRId64, value); }
void minimbt_print_uint64(int64_t value) { printf("%" PRIu64, (uint64_t)value); }
void minimbt_print_double(double value) { printf("%f", canonical(value)); }

void minimbt_print_unicode(int32_t code) {
    static const int first_byte[] = {0x00, 0xc0, 0xe0, 0xf0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    putchar(first_byte[following] | code >> 6 * following);
    while (following-- > 0) putchar(0x80 | (code >> 6 * following & 0x3f));
}

void minimbt_print_string(const String *string) {
    for (int32_t i = 0; i < string->length; i++) minimbt_print_unicode(string->characters[i]);
}

// Strings

static String *allocate_string(int64_t length) {
    String *string = allocate(sizeof(String) + length * sizeof(int32_t));
    string->length = (int32_t)length;

    return string;
}

static size_t character_bytes(const String *string) { return string->length * sizeof(int32_t); }

static String *formatted(const char *format, ...) {
    char text[32];
    va_list arguments;

    va_start(arguments, format);
    String *string = allocate_string(vsnprintf(text, sizeof text, format, arguments));
    va_end(arguments);

    for (int32_t i = 0; i < string->length; i++) string->characters[i] = text[i];
    return string;
}

String *minimbt_bool_to_string(bool value) { return formatted(value ? "true" : "false"); }
String *minimbt_int_to_string(int32_t value) { return formatted("%" PRId32, value); }
String *minimbt_uint_to_string(int32_t value) { return formatted("%" PRIu32, (uint32_t)value); }
String *minimbt_int64_to_string(int64_t value) { return formatted("%" PRId64, value); }
String *minimbt_uint64_to_string(int64_t value) { return formatted("%" PRIu64, (uint64_t)value); }
String *minimbt_float_to_string(float value) { return formatted("%.17g", canonical(value)); }
String *minimbt_double_to_string(double value) { return formatted("%.9g", canonical(value)); }

String *minimbt_char_to_string(int32_t code) {
    String *string = allocate_string(1);
    string->characters[0] = code;

    return string;
}

String *minimbt_string_concat(const String *left, const String *right) {
    String *string = allocate_string((int64_t)left->length + right->length);

    memcpy(string->characters, left->characters, character_bytes(left));
    memcpy(string->characters + left->length, right->characters, character_bytes(right));

    return string;
}

bool minimbt_string_equal(const String *left, const String *right) {
    return left->length == right->length &&
           memcmp(left->characters, right->characters, character_bytes(left)) == 0;
}

// Mathematics

int32_t minimbt_int_of_float(double x) {
    return x > -2147483649.0 && x < 2147483648.0 ? (int32_t)x : 0;
}

double minimbt_floor(double x) { return floor(x); }
double minimbt_sin(double x) { return sin(x); }
double minimbt_cos(double x) { return cos(x); }
double minimbt_tan(double x) { return tan(x); }
double minimbt_atan(double x) { return atan(x); }
double minimbt_pow(double x, double y) { return pow(x, y); }

// Start-up

// Compiled code checks its indexes and has no null, so only the stack can make it fault.
static void on_fault(int signal) {
    (void)signal;
    trap("stack overflow");
}

static void *run(void *unused) {
    static char handler_stack[1 << 16];

    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_fault, .sa_flags = SA_ONSTACK}, NULL);

    minimbt_main();
    return unused;
}

// A thread is the portable way to get a stack as deep as the simulator's, with a guard as wide.
int main(void) {
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setguardsize(&attributes, STACK_BYTES);

    if (pthread_create(&thread, &attributes, run, NULL) != 0) trap("out of memory");

    return pthread_join(thread, NULL);
}
