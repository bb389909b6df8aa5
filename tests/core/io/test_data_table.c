/* Tables of outside data as other programs write them: read right, or refused with the cause. */
#include "core/io/csv/data.h"

#include <math.h>
#include <string.h>

/* The points as "x y error;", then the warnings; or else the message. `chosen` may be NULL. */
static char *read_table(const char *text, const char *chosen, SpnColumns *columns)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(SpnDataTable) table = spn_data_table_read(bytes, "t.csv", &error);
    const bool found = table && (chosen ? spn_columns_parse(table, chosen, columns, &error)
                                        : spn_columns_find(table, columns, &error));
    g_autoptr(SpnData) data = found ? spn_data_from_table(table, columns, warnings, &error) : NULL;
    if (!data)
        return g_strconcat("refused: ", error->message, NULL);
    GString *result = g_string_new(NULL);
    for (guint i = 0; i < data->points->len; i++) {
        const SpnDataPoint point = g_array_index(data->points, SpnDataPoint, i);
        g_string_append_printf(result, "%g %g", point.x, point.y);
        if (!isnan(point.error))
            g_string_append_printf(result, " %g", point.error);
        g_string_append_c(result, ';');
    }
    for (guint i = 0; i < warnings->len; i++)
        g_string_append_printf(result, " %s", (const char *)warnings->pdata[i]);
    return g_string_free(result, FALSE);
}

static void assert_read(const char *text, const char *chosen, const char *pattern)
{
    SpnColumns columns;
    g_autofree char *result = read_table(text, chosen, &columns);
    if (!g_pattern_match_simple(pattern, result))
        g_error("the table\n%.300s\ngave '%s', and not '%s'", text, result, pattern);
}

static void test_without_errors(void)
{
    static const char *const tables[] = {
        ",alpha,eps_g\n0,2,0.3\n1,4,0.125\n",
        "\"\",\"load\",\"loss\"\n\"1\",2,0.3\n\"2\",4,0.125\n",
        "Unnamed: 0,load,loss\n0,2,0.3\n1,4,0.125\n",
        "alpha,eps_g,eps_t\n2,0.3,0.2\n4,0.125,0.1\n",
        "alpha,eps_g,eps_t,eps_t_err\n2,0.3,0.2,0.01\n4,0.125,0.1,0.01\n",
        "alpha,eps_t,err,eps_g\n2,0.2,0.01,0.3\n4,0.1,0.01,0.125\n",
        "N,alpha,eps_g\n99,2,0.3\n99,4,0.125\n",
        "Generalization Error\tα\n0.3\t2\n0.125\t4\n",
        "# N alpha eps_g\n99 2 0.3\n99 4 0.125\n",
        "# eps_g versus alpha\n2 0.3\n4 0.125\n",
        "Run 3 at T 2\n2 0.3\n4 0.125\n",
        "N,99\nalpha,eps_g\n(-),(-)\n2,0.3\n4,0.125\n",
        "alpha,\"a note\non two lines\",eps_g\n2,\"first\n# 7, 8\",0.3\n4,,0.125\n",
        "alpha,eps_g\n2,0.3\nalpha,eps_g\n4,0.125\n",
        "2,0.3 # isn't \"sure, yet\r4,0.125\r",
        "2;0,3\n4;0,125\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        assert_read(tables[i], NULL, "2 0.3;4 0.125;");
}

static void test_with_errors(void)
{
    static const char *const tables[] = {
        "x,y,std\n2,0.3,0.02\n4,0.1,0.01\n",
        "load,loss,loss_sem\n2,0.3,0.02\n4,0.1,0.01\n",
        "$\\alpha$,std(eps_g),mean eps_g\n2,0.02,0.3\n4,0.01,0.1\n",
        "# x y err runs\n2 0.3 0.02 50\n4 0.1 0.01 50\n",
        "  0.2000D+01  0.3000D+00  0.2000D-01\n  0.4000d+01  0.1000d+00  0.1000d-01\n",
        "@ title \"it's 5 6\"\n@type xydy\n2 0.3 0.02\n4 0.1 0.01\n&\n",
        "% saved from a script\n2 0.3 0.02\n4 0.1 0.01\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        assert_read(tables[i], NULL, "2 0.3 0.02;4 0.1 0.01;");
}

static void test_columns_are_asked_for(void)
{
    static const char *const cases[][3] = {
        {"alpha,N=99,N=303\n2,0.4,0.3\n", "alpha,n=303", "*2 (N=99), 3 (N=303)"},
        {"alpha,99,303\n2,0.4,0.3\n", "1,303", "*2 (99), 3 (303)"},
        {"heating,,cooling,\nX,Y,X,Y\n1,0.4,2,0.3\n", "3,4", "*3 (X), 4 (Y)"},
        {"0.3 7 2 50\n", " 3, 1", "*columns 1, 2, 3, 4"},
        {"# load train test\n2 0.1 0.3\n", "load,test", "*3 (test)"},
        {"eps_g,load\n0.3,2\n", "load,eps_g", "*2 (load)"},
        {"alpha eps_g\n1 2 0.3\n", "2,3", "*one name for each column*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *refusal = g_strconcat("refused: t.csv", cases[i][2], NULL);
        assert_read(cases[i][0], NULL, refusal);
        assert_read(cases[i][0], cases[i][1], "2 0.3;");
    }
    assert_read("X,Y,X,Y\n1,0.4,2,0.3\n", "X,Y", "refused*more than one column 'X'*");
    assert_read("1,2\n", "1,3", "refused*no column '3'*");
    assert_read("1,2\n", "0,1", "refused*no column '0'*");
    assert_read("1,2\n", "1", "refused*X,Y*");
}

static void test_gaps_and_faults(void)
{
    static const char *const cases[][2] = {
        {"alpha,eps_g,error\nNA,0.4,0.1\n2,0.3,0.1\n", "2 0.3 0.1; line 2 lacks x or y*"},
        {"1 0.4 nan\n2 nan nan\n3 0.2 0.1\n", "1 0.4;3 0.2 0.1; line 2 lacks x*line 1 lacks an*"},
        {"1,0.4\n#N/A,0.3\n3,\n", "1 0.4; 2 rows lack*line 2"},
        {"1 0.4\n2 0.3\n\n\n1 0.5\n", "1 0.4;2 0.3;1 0.5; x starts afresh at line 5*"},
        {"alpha,eps_g\n1..5,0.4\n2,0.3\n", "refused*line 2: '1..5' in column 1 (alpha) is not*"},
        {"x,note,y\n1,\"a\nb\",2\n3,c,oops\n", "refused*line 4: 'oops'*"},
        {"N\tsweeps\n33\t900\n99\t4,500\n", "refused*line 3: '4,500' is ambiguous*"},
        {"33;900\n99;4.500\n", "refused*line 2: '4.500' is ambiguous*"},
        {"name,alpha,N,alpha_err\nalpha_c,2.5,50,0.1\nalpha_c,2.4,inf,0.2\n",
         "0.02 2.5 0.1;0 2.4 0.2;"},
        {"1;1,250\n2;0,5\n", "1 1.25;2 0.5;"},
        {"1;0,5\n2;1.200\n", "refused*line 2*points and commas*"},
        {"alpha,eps_g\n1,0\n2,5,0,3\n", "refused*line 3*decimal commas*"},
        {"1,2,-3\n", "refused*line 1*negative*"},
        {"1,2\n\"3,4\n5,6\n", "refused*line 2*quotation*"},
        {"", "refused*no rows*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_read(cases[i][0], NULL, cases[i][1]);
}

static void test_names_tell_the_view(void)
{
    static const struct {
        const char *header;
        SpnView view;
        const char *axis;
    } cases[] = {
        {"alpha,R", SPN_VIEW_OVERLAP, "alpha"},
        {"T,eps_t", SPN_VIEW_EPS_T, "T"},
        {"load,eps_g", SPN_VIEW_EPS_G, NULL},
        {"sweeps,eps_g", SPN_VIEW_TIME, NULL},
        {"N,alpha_c", SPN_VIEW_FINITE_SIZE, NULL},
        {"R,free_energy", SPN_VIEW_LANDSCAPE, NULL},
        {"x,y", SPN_NO_VIEW, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SpnColumns columns = {0};
        g_autofree char *text = g_strconcat(cases[i].header, "\n4,3\n", NULL);
        g_autofree char *result = read_table(text, NULL, &columns);
        g_assert_cmpstr(result, ==, cases[i].view == SPN_VIEW_FINITE_SIZE ? "0.25 3;" : "4 3;");
        g_assert_cmpint(columns.view, ==, cases[i].view);
        g_assert_cmpstr(columns.axis ? columns.axis->key : NULL, ==, cases[i].axis);
    }
}

static void test_limits(void)
{
    static const struct {
        const char *piece;
        int times;
        const char *pattern;
    } cases[] = {
        {"1,2\n", SPN_MAX_DATA_POINTS - 1, "1 2;*;3 4;"},
        {"1,2\n", SPN_MAX_DATA_POINTS, "refused*limit of 20000"},
        {"1,", 300, "refused*line 1*256 columns*"},
        {"b,", 40000, "refused*line 1*65536 bytes"},
        {"b\n", 30000, "refused*near its top*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int j = 0; j < cases[i].times; j++)
            g_string_append(text, cases[i].piece);
        assert_read(g_string_append(text, "3,4\n")->str, NULL, cases[i].pattern);
    }
}

static void test_any_text(void)
{
    static const char *const pieces[] = {"1", "2.5",   "3",   ",",     ",",   ";",
                                         " ", "\t",    "\n",  "\n",    "\r",  "\"",
                                         "#", "alpha", "nan", "eps_g", "err", "\xff"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 5000; trial++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = g_rand_int_range(random, 0, 30); i > 0; i--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        SpnColumns columns;
        g_autofree char *result = read_table(text->str, trial % 2 ? "2,1" : NULL, &columns);
        g_assert_true(g_utf8_validate(result, -1, NULL));
        g_assert_true(g_ascii_isdigit(*result) || strstr(result, "t.csv"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/data-table/without-errors", test_without_errors);
    g_test_add_func("/data-table/with-errors", test_with_errors);
    g_test_add_func("/data-table/columns-are-asked-for", test_columns_are_asked_for);
    g_test_add_func("/data-table/gaps-and-faults", test_gaps_and_faults);
    g_test_add_func("/data-table/names-tell-the-view", test_names_tell_the_view);
    g_test_add_func("/data-table/limits", test_limits);
    g_test_add_func("/data-table/any-text", test_any_text);
    return g_test_run();
}
