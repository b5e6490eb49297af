package rescue

import (
	"context"
	"errors"
)

func watch(context.Context, string) error { return errors.ErrUnsupported }
