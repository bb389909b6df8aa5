/* Figures for papers, outside data, animations and handouts, from the command line. */
#include "tests/app/shell.h"

#define RUN "spinodal-cli run" TINY
#define WORDS(options) RUN options " -o a.pdf 2> warning; pdftotext a.pdf; "

static void test_options_travel(void)
{
    assert_shell(
        RUN
        "--legend direct --font 'DejaVu Serif' --font-size 7 --x-label '$\\beta_1$ load' \\\n"
        "  --y-label mine --colours '#123456' --show-settings yes --svg-text text --view "
        "eps-g,eps-t \\\n"
        "  -o a.json -o a.svg -o a.pdf\n"
        "spinodal-cli plot a.json -o b.svg; cmp a.svg b.svg\n"
        "pdftotext a.pdf; for word in β load mine '(a)' '(b)' 'N = 15'; do grep \"$word\" a.txt; "
        "done\n"
        "pdffonts a.pdf | grep DejaVuSerif; grep '<text.*mine' a.svg; rsvg-convert a.svg -o a.png\n"
        "grep 'rgb(7.058' a.svg; head -c 8 a.pdf | grep PDF-1.5\n" RUN
        "-o c.svg; test $(grep -c '<text' c.svg) = 0");
    assert_shell(WORDS("--legend none") "test $(grep -c 'more examples' a.txt) = 0");
    assert_shell(WORDS("--legend top-left") "grep 'more examples' a.txt");
    assert_shell(WORDS("--font 'No Such Font'") "grep 'not installed' warning");
}

static void test_no_silent_loss(void)
{
    assert_shell(
        "long='Binary tree committee, slow cooling from a random start, first'\n"
        "for who in teacher student; do " RUN "--label \"$long $who\" -o $who.json; done\n"
        "spinodal-cli plot teacher.json student.json -o a.pdf 2> warning; pdftotext a.pdf\n"
        "grep teacher a.txt; grep student a.txt; test $(grep -c … a.txt) = 0\n"
        "spinodal-cli plot teacher.json --title \"$long $long $long $long\" --size 40mmx30mm -o "
        "a.pdf 2> warning\n"
        "grep 'a.pdf: .*shortened' warning");
}

/* Python is there for Meson. It rewrites the text chunk as other programs do, or damages it. */
static void test_rewritten_figures(void)
{
    assert_shell(
        RUN
        "--label 'α = ∞ 😀' --dpi 72 -o a.json -o a.png -o a.svg\n"
        "python3 - <<'END'\n"
        "import struct, zlib\n"
        "png = open('a.png', 'rb').read(); at = png.index(b'tEXtspinodal') - 4\n"
        "size, = struct.unpack('>I', png[at:at + 4]); text = png[at + 17:at + 8 + size]\n"
        "assert text.isascii(); chunk = b'zTXtspinodal\\0\\0' + zlib.compress(text)\n"
        "chunk = struct.pack('>I', len(chunk) - 4) + chunk + struct.pack('>I', zlib.crc32(chunk))\n"
        "open('packed.png', 'wb').write(png[:at] + chunk + png[at + 12 + size:])\n"
        "open('flipped.png', 'wb').write(png.replace(b'\"temperature\": 1', b'\"temperature\": "
        "3'))\n"
        "import xml.etree.ElementTree as tree; tree.parse('a.svg').write('prefixed.svg')\n"
        "END\n"
        "grep -q '<ns0:svg' prefixed.svg\n"
        "for figure in packed.png prefixed.svg; do spinodal-cli plot $figure -o b.json; cmp a.json "
        "b.json; done\n"
        "spinodal-cli plot flipped.png 2> error || test $? = 2; grep damaged error");
}

static void test_huge_things(void)
{
    assert_shell(RUN "-o a.json -o a.svg\n"
                     "{ sed '$d' a.svg; printf '<image href=\"data:image/png;base64,'\n"
                     "  head -c 11000000 /dev/zero | tr '\\0' A; echo '\"/></svg>'; } > photo.svg\n"
                     "spinodal-cli plot photo.svg -o b.json; cmp a.json b.json\n"
                     "{ sed '/<session/q' a.svg; head -c 11000000 /dev/zero | tr '\\0' ' '\n"
                     "  sed '1,/<session/d' a.svg; } > long.svg\n"
                     "spinodal-cli plot long.svg -o c.json; cmp a.json c.json\n"
                     "for page in '--size 1e300x1e300' '--size 1e300mmx9mm'; do\n"
                     "  if spinodal-cli plot a.json $page -o a.png 2> error; then false; fi\n"
                     "  test $(wc -c < error) -lt 250\n"
                     "done");
}

static void test_alpha_list(void)
{
    assert_shell("test \"$(" RUN "--alpha 4,0.5,1.25 --protocol up -o a.json -o - | cut -d, -f2 | "
                 "xargs)\" = 'alpha 0.5 1.25 4'\n"
                 "spinodal-cli run a.json -o b.json; cmp a.json b.json");
}

static void test_tables_as_saved(void)
{
    static const char *const tables[] = {
        "x;y;error\\r\\n1,5;0,4;0,01\\r\\n2;0,25;0,02\\r\\n",
        "\\357\\273\\277Our results\\n\\nX\\tY\\tError\\n1.5\\t0.4\\t0.01\\n\\n2\\t0.25\\t0.02",
        "# from a paper\\n  1.5   0.4 0.01\\n  2   2.5e-1 0.02\\n",
        "\"1,5\",\"0,4\",\"0,01\"\\n,,\\n\"2\",\"0,25\",\"0,02\"\\n",
    };
    assert_shell(
        "printf '1.5,0.4,0.01\\n2,0.25,0.02\\n' > t.csv; " RUN "-o bare.json\n"
        "spinodal-cli plot bare.json --data t.csv -o clean.json -o clean.pdf\n"
        "spinodal-cli plot clean.json -o again.pdf; cmp clean.pdf again.pdf; grep 0.25 clean.json");
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *script =
            g_strdup_printf("printf '%s' > t.csv; spinodal-cli plot bare.json --data t.csv -o "
                            "a.json; cmp a.json clean.json",
                            tables[i]);
        assert_shell(script);
    }
    assert_shell(RUN "-o ours.csv; spinodal-cli theory --data ours.csv -o a.pdf; pdftotext a.pdf; "
                     "grep ours a.txt");
    assert_shell(
        "printf '1,0.4\\n2,oops\\n' > t.csv; " RUN
        "--data t.csv -o b.svg 2> error || test $? = 2; grep 't.csv.*line 2' error\n"
        "truncate -s 11M t.csv; " RUN
        "--data t.csv -o b.svg 2> error || test $? = 2; grep '10 MB' error; test ! -e b.svg");
}

#define PLOT "spinodal-cli plot "
/* Defines a shell function that lists the labels of a session's outside data. */
#define WITH_LABELS \
    "labels() { sed -n '/\"data\"/,$ s/ *\"label\": \"\\(.*\\)\",/\\1/p' $1 | xargs; }\n"

static void test_columns(void)
{
    assert_shell(
        WITH_LABELS RUN
        "-o bare.json; printf 'alpha,small,large\\n1,0.41,0.47\\n2,0.31,0.37\\n' > t.csv\n"
        "if " PLOT "bare.json --data t.csv -o a.json 2> error; then false; else test $? = 2; fi\n"
        "grep -e '--columns.*2 (small), 3 (large)' error; test ! -e a.json\n" PLOT
        "bare.json --data t.csv --columns alpha,large --data=t.csv --columns=1,2 -o a.json 2> "
        "note\n"
        "grep 'y from column 3 (large), no error bars; not used: 2 (small)' note\n"
        "test \"$(labels a.json)\" = 't: large t: small'\n"
        "test \"$(grep '\"[ye][a-z]*\": \\[' a.json | grep -v run | xargs)\" = 'y: [0.47,0.37] y: "
        "[0.41,0.31]'\n"
        "if " PLOT
        "bare.json --columns 1,2 --data t.csv 2> error; then false; fi; grep follow error");
}

static void test_sets_by_name(void)
{
    assert_shell(
        WITH_LABELS RUN
        "-o bare.json; mkdir p q; echo 1 0.41 > p/t.dat; echo 1 0.42 > q/t.dat\n" PLOT
        "bare.json --data p/t.dat --data q/t.dat -o a.json; test \"$(labels a.json)\" = 'p/t "
        "q/t'\n" PLOT "a.json --remove-data p/t -o b.json; test \"$(labels b.json)\" = q/t\n" PLOT
        "a.json --remove-data all -o b.json; cmp b.json bare.json\n"
        "if " PLOT
        "a.json --remove-data t 2> error; then false; fi; grep \"'p/t', 'q/t'\" error\n" PLOT
        "bare.json --data p/t.dat -o p.json; " PLOT "bare.json --data q/t.dat -o q.json\n" PLOT
        "p.json --data q/t.dat -o b.json 2> note; cmp b.json q.json; grep replace note\n" PLOT
        "p.json --data q/t.dat --data-label new -o b.json; test \"$(labels b.json)\" = 't "
        "new'\n" PLOT "p.json q.json -o b.json; test \"$(labels b.json)\" = 't t (2)'");
}

static void test_sets_have_a_quantity(void)
{
    assert_shell(
        RUN
        "-o bare.json; printf '1 0.4\\n2 0\\n3 -0.01\\n' > theirs.dat\n"
        "shown() { " PLOT
        "\"$@\" -o a.pdf 2> warning && pdftotext a.pdf && grep -c theirs a.txt || :; }\n" PLOT
        "bare.json --data theirs.dat -o a.json\n"
        "test $(shown a.json --view overlap) = 0; grep 'theirs.*belong to the view eps-g' warning\n"
        "test $(shown a.json --view overlap,eps-g) = 1; test $(grep -c theirs warning) = 0\n"
        "test $(shown a.json --log y) = 1; grep 'logarithmic axis leaves out 1 of the 3' warning\n"
        "test $(shown a.json --x-range 1.5:4) = 1; grep 'range.* leaves out 1 of the 3' warning\n"
        "printf 'T,eps_g\\n1,0.2\\n' > theirs.csv\n"
        "test $(shown bare.json --data theirs.csv) = 0; grep 'their x is T' warning\n"
        /* Versions 1.0 and 1.1 saved no view with a set, and drew it in the first. */
        PLOT "bare.json --view overlap --data theirs.dat -o new.json\n"
        "sed '/\"data\"/,$ {/\"view\"/d; /\"axis\"/d}' new.json > old.json\n"
        "test $(shown old.json) = 1; " PLOT "old.json -o b.json; cmp b.json new.json");
}

static void test_large_tables(void)
{
    assert_shell(RUN "-o bare.json; yes 3,4 | head -n 2400000 > t.csv\n"
                     "if " PLOT
                     "bare.json --data t.csv 2> error; then false; else test $? = 2; fi\n"
                     "grep 'limit of 20000' error");
}

static void test_animation(void)
{
    assert_shell(RUN "-o a.gif; head -c 6 a.gif | grep GIF89a\n"
                     /* A graphic control block precedes each of the loop's six steps. */
                     "test $(LC_ALL=C grep -aoP '\\x21\\xf9\\x04' a.gif | wc -l) -ge 6\n"
                     "spinodal-cli run --preset loop --sweeps 100 -o loop.gif; test $(wc -c < "
                     "loop.gif) -lt 5000000");
}

static void test_handout(void)
{
    assert_shell(RUN "-o a.json; sed -i 's|\"caption\": \"\"|\"caption\": \"</p><script src=x> \\& "
                     "$\\\\\\\\alpha_c$\"|' a.json\n"
                     "spinodal-cli plot a.json --title '<img src=x>' -o a.html\n"
                     "grep '&lt;script src=x&gt; &amp; <i>α</i><sub>c</sub>' a.html\n"
                     "test $(grep -c '<template' a.html) = 6; test $(grep -c '<[a-z]* "
                     "src\\|http.*//' a.html) = 0");
}

static void test_text_is_not_changed_in_silence(void)
{
    assert_shell(
        RUN
        "--title '$\\binom{P}{N}$' --label '\U0010FFFD' -o a.png -o a.gif 2> warning\n"
        "for file in a.png a.gif; do\n"
        "  grep \"$file.*binom is not known\" warning; grep \"$file.*no installed font\" warning\n"
        "done");
    assert_shell(
        "cat > l.json <<'END'\n"
        "{\"format\": \"spinodal-lesson\", \"version\": 1, \"title\": \"Near "
        "$\\beta\\nu\\alpha$\", \"steps\": [\n"
        " {\"caption\": \"For $5\\nup to $6:\\n$\\\\tau$\\n$\\rho$\", \"question\": \"$\\odd$?\",\n"
        "  \"curves\": [{\"experiment\": {\"runs\": 0}}]}]}\n"
        "END\n"
        "spinodal-cli run l.json -o l.html 2> warning; grep 'odd is not known' warning\n"
        "grep '<title>Near βνα</title>' l.html\n"
        "tr -d '\\n' < l.html | grep -qF '<p>For $5<br>up to $6:<br><i>τ</i><br><i>ρ</i></p>'");
}

int main(int argc, char **argv)
{
    shell_init(&argc, &argv);
    g_test_add_func("/figures/options-travel", test_options_travel);
    g_test_add_func("/figures/no-silent-loss", test_no_silent_loss);
    g_test_add_func("/figures/rewritten", test_rewritten_figures);
    g_test_add_func("/figures/alpha-list", test_alpha_list);
    g_test_add_func("/figures/tables-as-saved", test_tables_as_saved);
    g_test_add_func("/figures/columns", test_columns);
    g_test_add_func("/figures/sets-by-name", test_sets_by_name);
    g_test_add_func("/figures/sets-have-a-quantity", test_sets_have_a_quantity);
    g_test_add_func("/figures/large-tables", test_large_tables);
    g_test_add_func("/figures/animation", test_animation);
    g_test_add_func("/figures/handout", test_handout);
    g_test_add_func("/figures/text", test_text_is_not_changed_in_silence);
    g_test_add_func("/figures/huge-things", test_huge_things);
    return g_test_run();
}
