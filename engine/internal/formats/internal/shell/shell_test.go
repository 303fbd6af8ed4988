package shell

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf8"
)

// echoes lists scripts that each print "<", the value of v, and ">".
func echoes() []string {
	return []string{
		`printf '<%s>' ${v}`,
		`printf %s "<${v}>"`,
		`printf %s '<${v}>'`,
		`printf %s $'\x3c${v}\x3e'`,
		`printf %s \<${v}\>`,
		`IFS=a; x=${v}; printf '<%s>' "$x"`,
		`printf %s "$(printf '<%s>' ${v})"`,
		`printf %s "$(case a in a) printf %s '<${v}>';; esac)"`,
		"printf %s \"`printf '<%s>' ${v}`\"",
		"x=`printf %s \"<${v}>\"`; printf %s \"$x\"",
		"x=`printf %s '<${v}>'`; printf %s \"$x\"",
		`printf '<%s>' ${unset:-${v}}`,
		`printf '<%s>' "${unset:-${v}}"`,
		`printf '<%s>' ${unset:-'${v}'}`,
		`x='<!>'; printf %s "${x/!/${v}}"`,
		`x=${v}end; [ "${x#${v}}" = end ] && printf '<%s>' ${v}`,
		`case ${v} in ${v}) [[ ${v} == ${v} && x${v} =~ ^x${v}$ ]] && printf '<%s>' ${v};; esac`,
		`a=(${v}); printf '<%s>' "${a[@]}"`,
		`export x=${v}; f() { local y=${v}; printf '<%s>' "$y"; }; f`,
		`bash -c 'printf "<%s>" "$1"' _ ${v}`,
		`cat <<< "<${v}>"`,
		`cat <(printf '<%s>' ${v})`,
		"# it's ${v}\ncat; printf '<%s>' ${v}",
		"cat <<EOF\n<${v}>\nEOF",
		"cat <<EOF\n$(printf %s '<${v}>')\nEOF",
		"cat <<'EOF'\n<${v}>\nEOF",
		"cat <<-\"EOF\" | cat\n\t<${v}>\n\tEOF\n",
		"x=$(cat <<\\EOF\n<${v}>\nEOF\n); printf %s \"$x\"",
		": <<'A'; cat <<'B'\n${v}\nA\n<${v}>\nB",
	}
}

// bind takes "${v}" for a reference.
func bind(script, value string) (Command, error) {
	return Template{Script: script, Replace: func(script string, mark func(Reference) string) string {
		parts := strings.Split(script, "${v}")
		for i := range len(parts) - 1 {
			parts[i] += mark(Reference{"${v}", func() (string, error) { return value, nil }})
		}
		return strings.Join(parts, "")
	}}.Bind()
}

func run(t *testing.T, script, value string) string {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("there is no bash")
	}
	bound, err := bind(script, value)
	if err != nil {
		t.Fatalf("%q: %v", script, err)
	}
	whole, stdin := bound.ThroughStdin()
	cmd := exec.CommandContext(t.Context(), "bash", "-c", whole)
	cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if made, _ := os.ReadDir(cmd.Dir); err != nil || len(made) > 0 {
		t.Errorf("%q with %.100q: %v, made %v: %.200s", script, value, err, made, out)
	}
	return strings.TrimSuffix(string(out), "\n")
}

func expectEcho(t *testing.T, script, value string) {
	t.Helper()
	if got := run(t, script, value); got != "<"+value+">" {
		t.Errorf("%q with %.100q printed %.100q", script, value, got)
	}
}

func TestValuesStayText(t *testing.T) {
	pieces := []string{
		"'", `"`, `\`, "`", "$", "$(touch ran)", "`touch ran`", "${v}", "${_sluice0}", "/*", "?", "[", "{a,b}", "}", ")", "~", "!", "&", ";", "#",
		" ", "\t", "\n", "\r", "\nEOF\n", "\n_sluice0\n", "\\\n", "\x01", "\x7f", "é", "日", "a", "-n", "%s",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, script := range echoes() {
		expectEcho(t, script, "")
		expectEcho(t, script, strings.Join(pieces, ""))
		for range 6 {
			var value strings.Builder
			for range 1 + random.IntN(6) {
				value.WriteString(pieces[random.IntN(len(pieces))])
			}
			expectEcho(t, script, value.String())
		}
	}
}

func FuzzValuesStayText(f *testing.F) {
	f.Add(uint(2), `'$(touch ran)'`)
	f.Add(uint(25), "\nEOF\ntouch ran")
	f.Fuzz(func(t *testing.T, which uint, value string) {
		if !utf8.ValidString(value) || strings.Contains(value, "\x00") {
			t.Skip("no command can be given this")
		}
		expectEcho(t, echoes()[which%uint(len(echoes()))], value)
	})
}

func TestValueLargerThanAnArgument(t *testing.T) {
	expectEcho(t, `printf '<%s>' ${v}`, strings.Repeat("a line of some length, with it's quote\n", 80_000))
}

func TestTheRestIsTheShells(t *testing.T) {
	for script, want := range map[string]string{
		`echo \${v} "\${v}" $'\${v}'`:                        `${v} ${v} \2`,
		`echo "$${v}" '$${v}' \$${v}`:                        "$2 $2 $2",
		`s=abcd; echo $((${v} + 1)) ${s:${v}}`:               "3 cd",
		"cat <<'E'\n$HOME \\\n`a` \\${v}\n\nE\necho $LINENO": "$HOME \\\n`a` \\2\n\n4",
	} {
		if got := run(t, script, "2"); got != want {
			t.Errorf("%q printed %q, want %q", script, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for why, scripts := range map[string][]string{
		"must be an integer": {
			`echo $((${v}))`, `(( ${v} ))`, `echo $[${v}]`, `let x=${v}`, `[[ "${v}" -eq 1 ]]`, `echo ${s:${v}}`, `echo ${s:1:${v}}`,
			`echo ${a[${v}]}`, `a[${v}]=1`, `a=([${v}]=1)`, `declare -i x=${v}`, `for ((i=${v};;)); do :; done`,
			`echo $(( $(echo '${v}') ))`, "cat <<E\n$((${v}))\nE",
		},
		"must be a plain word": {
			`eval echo ${v}`, `sh -c 'echo ${v}'`, `xargs bash -ec "echo ${v}"`, `[[ -v ${v} ]]`, `printf -v ${v} x`, `read ${v}`,
			`declare ${v}`, `declare -a x=${v}`, `echo >&${v}`, `trap "rm ${v}" EXIT`, "bash <<'E'\necho ${v}\nE",
		},
		"drop the single quotes": {`echo "${x:-'${v}'}"`},
		"at most 128 KiB":        {strings.Repeat("$(", 1e6) + "${v}"},
		"does not parse":         {`echo "${v}`},
	} {
		for _, script := range scripts {
			if _, err := bind(script, "a[$(touch ran)]"); err == nil || !strings.Contains(err.Error(), why) {
				t.Errorf("%q: %v, want %q", script, err, why)
			}
		}
	}
	if _, err := bind(`echo ${v}`, "a\x00b"); err == nil || !strings.Contains(err.Error(), "NUL") {
		t.Errorf("a NUL: %v", err)
	}
}

// FuzzScripts runs nothing: whatever a script looks like, no value may become a part of it.
func FuzzScripts(f *testing.F) {
	for _, script := range echoes() {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		const value = "7295103846"
		if bound, err := bind(script, value); err == nil && strings.Count(bound.Script, value) > strings.Count(script, value) {
			t.Fatalf("%q became %q", script, bound.Script)
		}
	})
}
