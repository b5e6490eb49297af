package container_test

import (
	"bytes"
	"cmp"
	"fmt"
	"log"

	"github.com/castaways/castaways/sim/replay/container"
)

// A game of its own is recorded, and read back.
func Example() {
	type move struct{ From, To string }

	var file bytes.Buffer
	writer, err := container.NewWriter[move](&file, container.Header{Game: "chess", Players: []string{"Ana", "Bo"}})
	if err != nil {
		log.Fatal(err)
	}
	if err := cmp.Or(writer.Append(move{"e2", "e4"}), writer.Append(move{"c7", "c5"}), writer.Close()); err != nil {
		log.Fatal(err)
	}

	reader, err := container.NewReader(&file)
	if err != nil {
		log.Fatal(err)
	}
	if err := cmp.Or(reader.Expect("chess", 1), reader.Measure(container.Limits{})); err != nil {
		log.Fatal(err)
	}
	fmt.Println(reader.Players, reader.FrameCount)
	err = container.Frames(reader, func(m move) error {
		fmt.Println(m.From, m.To)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// [Ana Bo] 2
	// e2 e4
	// c7 c5
}
