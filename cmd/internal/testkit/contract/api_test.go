package contract_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A listing has a line for each thing that a program may rely on. Each release
// adds a file of its new lines; none is ever taken out.
const listings = root + "/testdata/formats/api-v*.txt"

func TestThePublicAPIIsWhatItsListingsSay(t *testing.T) {
	paths, err := filepath.Glob(listings)
	require.NoError(t, err)
	var listed []string
	for _, path := range paths {
		listing, err := os.ReadFile(path)
		require.NoError(t, err)
		listed = append(listed, strings.Split(strings.TrimSpace(string(listing)), "\n")...)
	}
	today := publicAPI(t)
	assert.Empty(t, missing(listed, today), "lost or changed")
	assert.Empty(t, missing(today, listed), "new, and public for ever once released: list it, or unexport it")
}

// missing returns those lines that are not among others.
func missing(lines, others []string) string {
	absent := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
	slices.Sort(absent)
	return strings.Join(absent, "\n")
}

// publicAPI lists the packages outside cmd, from what the compiler exports.
func publicAPI(t *testing.T) (lines []string) {
	t.Helper()
	exports := map[string]string{}
	listing := goTool(t, nil, "list", "-export", "-f", "{{.ImportPath}}={{.Export}}",
		"./input", "./markov", "./physics", "./render/...", "./sim/...")
	for line := range strings.Lines(listing) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[path] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})
	for path := range exports {
		pkg, err := compiled.Import(path)
		require.NoError(t, err)
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				for _, fact := range facts(object) {
					lines = append(lines, fmt.Sprintf("%s.%s %s", strings.TrimPrefix(path, module), name, fact))
				}
			}
		}
	}
	return lines
}

func facts(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{"const " + typeName(object.Type()) + " = " + object.Val().ExactString()}
	case *types.TypeName:
		return typeFacts(object.Type())
	default:
		return []string{typeName(object.Type())}
	}
}

func typeFacts(named types.Type) []string {
	var found []string
	if structure, ok := named.Underlying().(*types.Struct); ok {
		found = append(found, "type struct")
		for field := range structure.Fields() {
			if field.Exported() {
				found = append(found, "field "+field.Name()+" "+typeName(field.Type()))
			}
		}
	} else { // an interface is written whole, since a new method breaks those who implement it
		found = append(found, "type "+typeName(named.Underlying()))
	}
	if types.Comparable(named) {
		found = append(found, "comparable")
	}
	for kind, receiver := range map[string]types.Type{"method": named, "pointer method": types.NewPointer(named)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				found = append(found, kind+" "+method.Obj().Name()+" "+typeName(method.Type()))
			}
		}
	}
	return found
}

// typeName leaves out the names of a function's parameters, which may change.
func typeName(of types.Type) string {
	if function, ok := of.(*types.Signature); ok {
		of = types.NewSignatureType(nil, nil, nil,
			unnamed(function.Params()), unnamed(function.Results()), function.Variadic())
	}
	return types.TypeString(of, (*types.Package).Name)
}

func unnamed(list *types.Tuple) *types.Tuple {
	var variables []*types.Var
	for variable := range list.Variables() {
		variables = append(variables, types.NewParam(token.NoPos, nil, "", variable.Type()))
	}
	return types.NewTuple(variables...)
}

func TestVetCatchesACopiedWorld(t *testing.T) {
	output, err := tryGo(t, nil, "vet", "./cmd/internal/testkit/contract/testdata/copied")
	assert.Error(t, err)
	assert.Contains(t, output, "assignment copies lock value to twin")
}
