package main

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

var recordAPI = flag.Bool("record", false, "add what is new to testdata/api.txt")

// Every exported name and every flag is a promise. So each is added on purpose, and none goes or changes.
func TestTheAPIOnlyGrows(t *testing.T) {
	const list = "testdata/api.txt"
	data, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(data), func(c rune) bool { return c == '\n' || c == '\r' })
	offered := append(exportedNames(t, "../.."), commandFlags()...)
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			t.Errorf("programs rely on this, and it is gone or changed: %s", line)
		}
	}
	for _, line := range offered {
		if !slices.Contains(promised, line) {
			if promised = append(promised, line); !*recordAPI {
				t.Errorf("this is new; un-export it, or promise it for good with -record: %s", line)
			}
		}
	}
	if slices.Sort(promised); *recordAPI {
		if err := os.WriteFile(list, []byte(strings.Join(promised, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func commandFlags() (lines []string) {
	for _, cmd := range subcommands() {
		lines = append(lines, "sluice "+cmd.Name())
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			lines = append(lines, "sluice "+cmd.Name()+" --"+flag.Name)
			if flag.Shorthand != "" {
				lines = append(lines, "sluice "+cmd.Name()+" -"+flag.Shorthand)
			}
		})
	}
	return lines
}

func exportedNames(t *testing.T, root string) (lines []string) {
	for _, top := range []string{"engine", "policies", "runtimes", "sandbox"} {
		err := fs.WalkDir(os.DirFS(root), top, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "internal" || entry.Name() == "testdata":
				return fs.SkipDir
			case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
				return nil
			}
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, parser.SkipObjectResolution)
			if err == nil && ast.FileExports(file) {
				for _, decl := range file.Decls {
					for _, line := range promisesOf(decl) {
						lines = append(lines, strings.TrimSuffix(path, "/"+entry.Name())+": "+line)
					}
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return lines
}

// promisesOf has a line for each name in a declaration, with its type.
func promisesOf(decl ast.Decl) (lines []string) {
	if function, ok := decl.(*ast.FuncDecl); ok {
		name := function.Name.Name
		if function.Recv != nil {
			receiver := types.ExprString(function.Recv.List[0].Type)
			if !ast.IsExported(strings.TrimPrefix(receiver, "*")) {
				return nil
			}
			name = "(" + receiver + ")." + name
		}
		return []string{name + " " + typeOf(function.Type)}
	}
	group := decl.(*ast.GenDecl)
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				lines = append(lines, name.Name+" "+group.Tok.String())
			}
		case *ast.TypeSpec:
			lines = append(lines, members(spec.Name.Name, spec.Type)...)
		}
	}
	return lines
}

// members gives a struct a line for each field, since it may gain some. An interface may not, so it has one line.
func members(name string, of ast.Expr) []string {
	structure, ok := of.(*ast.StructType)
	if !ok {
		return []string{name + " " + typeOf(of)}
	}
	lines := []string{name + " struct"}
	for _, field := range structure.Fields.List {
		if field.Names == nil {
			lines = append(lines, name+" embeds "+typeOf(field.Type))
		}
		for _, each := range field.Names {
			lines = append(lines, name+"."+each.Name+" "+typeOf(field.Type))
		}
	}
	return lines
}

// typeOf spells a type without the names of parameters and results, which may change.
func typeOf(expr ast.Expr) string {
	ast.Inspect(expr, func(node ast.Node) bool {
		if function, ok := node.(*ast.FuncType); ok {
			function.Params, function.Results = unnamed(function.Params), unnamed(function.Results)
		}
		return true
	})
	return types.ExprString(expr)
}

func unnamed(fields *ast.FieldList) *ast.FieldList {
	if fields == nil {
		return nil
	}
	bare := new(ast.FieldList)
	for _, field := range fields.List {
		bare.List = append(bare.List, slices.Repeat([]*ast.Field{{Type: field.Type}}, max(len(field.Names), 1))...)
	}
	return bare
}
