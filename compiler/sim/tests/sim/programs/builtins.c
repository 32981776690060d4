// Calls every built-in that returns, and then one that traps.

typedef _Bool bool;
typedef long i64;

int minimbt_read_int(void), minimbt_read_char(void), minimbt_int_of_float(double);
void minimbt_print_endline(void), minimbt_print_char(int), minimbt_print_unicode(int);
void minimbt_print_bool(bool), minimbt_print_int(int), minimbt_print_uint(int);
void minimbt_print_int64(i64), minimbt_print_uint64(i64), minimbt_print_double(double);
void minimbt_print_string(void *), minimbt_trap_index(int, int);
void *minimbt_bool_to_string(bool), *minimbt_char_to_string(int), *minimbt_int_to_string(int);
void *minimbt_uint_to_string(int), *minimbt_int64_to_string(i64), *minimbt_uint64_to_string(i64);
void *minimbt_float_to_string(float), *minimbt_double_to_string(double);
void *minimbt_string_concat(void *, void *), *minimbt_malloc(int), *minimbt_malloc_data(int);
bool minimbt_string_equal(void *, void *), *minimbt_create_bool_array(int, bool);
double minimbt_floor(double), minimbt_sin(double), minimbt_cos(double), minimbt_tan(double);
double minimbt_atan(double), minimbt_pow(double, double), *minimbt_create_float_array(int, double);
int *minimbt_create_array(int, int), *minimbt_grow_buffer(void *, int, int, int, bool);
i64 *minimbt_create_int64_array(int, i64);
float *minimbt_create_single_array(int, float);
void **minimbt_create_ptr_array(int, void *);

double doubles[] = {0.0, -0.0, 0.5, 1e9, 123456789.5, 1e-5, 1e22, -2147483648.9, 2147483648.0,
                    0.0000005, 1.0 / 0.0, -(0.0 / 0.0), 5e-324, 1.7e308};
i64 integers[] = {0, -1, 1L << 31, -0x7fffffffffffffff - 1};
int characters[] = {'a', 0xe9, 0x9762, 0x1f600};
static int calls;

static void show(void *string) {
    minimbt_print_string(minimbt_string_concat(string, minimbt_char_to_string(' ')));
    calls++;
}

// Compilers make a table of addresses for this.
static double apply(int function, double x) {
    switch (function) {
    case 0: return minimbt_floor(x);
    case 1: return minimbt_sin(x);
    case 2: return minimbt_cos(x);
    case 3: return minimbt_tan(x);
    case 4: return minimbt_atan(x);
    case 5: return minimbt_pow(x, 3.0);
    default: return x;
    }
}

static void format_numbers(void) {
    for (unsigned i = 0; i < sizeof doubles / sizeof *doubles; i++) {
        minimbt_print_double(doubles[i]);
        show(minimbt_double_to_string(doubles[i]));
        show(minimbt_float_to_string(doubles[i]));
        show(minimbt_double_to_string(apply(i, 1.25)));
        minimbt_print_int(minimbt_int_of_float(doubles[i]));
        minimbt_print_endline();
    }

    for (int i = 0; i < 4; i++) {
        minimbt_print_uint(integers[i]);
        minimbt_print_int64(integers[i]);
        minimbt_print_uint64(integers[i]);
        minimbt_print_unicode(characters[i]);
        show(minimbt_int_to_string(integers[i]));
        show(minimbt_uint_to_string(integers[i]));
        show(minimbt_int64_to_string(integers[i]));
        show(minimbt_uint64_to_string(integers[i]));
        show(minimbt_char_to_string(characters[i]));
        minimbt_print_bool(minimbt_string_equal(minimbt_int_to_string(i), minimbt_int_to_string(1)));
    }
}

static void allocate(void) {
    int **outer = minimbt_malloc(8);
    *outer = minimbt_malloc_data(4);
    **outer = 5;

    show(minimbt_bool_to_string(minimbt_create_bool_array(3, 1)[2]));
    minimbt_print_int(minimbt_grow_buffer(minimbt_create_array(3, -4), 3, 9000, 4, 0)[2]);
    minimbt_print_int64(minimbt_create_int64_array(5000, 1L << 40)[4999]);
    minimbt_print_double(minimbt_create_single_array(2, 1.5f)[1]);
    minimbt_print_double(minimbt_create_float_array(2, 2.5)[1]);
    minimbt_print_int(**(int **)minimbt_create_ptr_array(2, outer)[1]);
}

void minimbt_main(void) {
    format_numbers();
    allocate();

    for (int i = 0; i < 6; i++) {
        minimbt_print_int(minimbt_read_int());
        minimbt_print_char(minimbt_read_char());
    }

    minimbt_print_int(calls);
    minimbt_trap_index(-1, 3);
}
