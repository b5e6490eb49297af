package room

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/sim"
)

// A guest draws their copy while the round moves on, so a list that is added to the view must be copied too.
func TestACopyOfAViewSharesNoList(t *testing.T) {
	var original, copied sim.View
	for field, list := range reflect.ValueOf(&original).Elem().Fields() {
		if list.Kind() == reflect.Slice {
			list.Set(reflect.MakeSlice(list.Type(), 1, 1))
			copyView(&copied, &original)
			assert.NotEqual(t, list.Pointer(), reflect.ValueOf(copied).FieldByName(field.Name).Pointer(), field.Name)
		}
	}
	assert.Equal(t, original, copied)
}
