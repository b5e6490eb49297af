package contract_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sources parses the files of each package that a pattern matches, tests aside.
func sources(t *testing.T, set *token.FileSet, patterns ...string) (packages [][]*ast.File) {
	t.Helper()
	listing := goTool(t, nil, append([]string{"list", "-f", `{{.Dir}}|{{join .GoFiles " "}}`}, patterns...)...)
	for line := range strings.Lines(listing) {
		folder, names, _ := strings.Cut(line, "|")
		var files []*ast.File
		for name := range strings.FieldsSeq(names) {
			file, err := parser.ParseFile(set, filepath.Join(folder, name), nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			files = append(files, file)
		}
		packages = append(packages, files)
	}
	return packages
}

func TestNoPublicPackageStartsAGoroutine(t *testing.T) {
	set := token.NewFileSet()
	for _, files := range sources(t, set, "./input", "./markov", "./physics", "./render/...", "./sim/...") {
		for _, file := range files {
			for node := range ast.Preorder(file) {
				_, starts := node.(*ast.GoStmt)
				assert.False(t, starts, "%s starts a goroutine", set.Position(node.Pos()))
			}
		}
	}
}

func TestNothingWritesToAPackageVariable(t *testing.T) {
	set := token.NewFileSet()
	for _, files := range sources(t, set, "./...") {
		for _, name := range mutableGlobals(set, files) {
			t.Errorf("%s: %s is a package variable that is exported or written to", set.Position(name.Pos()), name)
		}
	}
}

func TestEachWayToChangeAPackageVariableIsFound(t *testing.T) {
	const source = `package p
		var table, counter, set, row, Exported, ErrFine = []int{1}, 0, map[int]int{}, struct{ n int }{}, 0, 0
		func f() { copied := table[0]; copied++; counter++; set[copied] = 1; row.n = 2 }`
	set := token.NewFileSet()
	file, err := parser.ParseFile(set, "p.go", source, parser.SkipObjectResolution)
	require.NoError(t, err)
	var found []string
	for _, name := range mutableGlobals(set, []*ast.File{file}) {
		found = append(found, name.Name)
	}
	assert.ElementsMatch(t, []string{"counter", "set", "row", "Exported"}, found)
}

// mutableGlobals finds where a package assigns to its variables, or exports any but an error.
func mutableGlobals(set *token.FileSet, files []*ast.File) (found []*ast.Ident) {
	// Only the package's own names matter here, so its imports may fail.
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	checked, _ := (&types.Config{Error: func(error) {}}).Check("", set, files, info)
	isGlobal := func(object types.Object) bool {
		_, isVariable := object.(*types.Var)
		return isVariable && object.Parent() == checked.Scope()
	}
	for name, object := range info.Defs {
		if isGlobal(object) && name.IsExported() && !strings.HasPrefix(name.Name, "Err") {
			found = append(found, name)
		}
	}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			for _, target := range targetsOf(node) {
				if name := variableOf(target); isGlobal(info.Uses[name]) {
					found = append(found, name)
				}
			}
		}
	}
	return found
}

// targetsOf returns what a statement assigns to.
func targetsOf(node ast.Node) []ast.Expr {
	switch statement := node.(type) {
	case *ast.AssignStmt:
		return statement.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{statement.X}
	}
	return nil
}

// variableOf returns the a of an expression such as a.b[c].
func variableOf(target ast.Expr) *ast.Ident {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		return target
	case *ast.SelectorExpr:
		return variableOf(target.X)
	case *ast.IndexExpr:
		return variableOf(target.X)
	case *ast.StarExpr:
		return variableOf(target.X)
	}
	return nil
}
