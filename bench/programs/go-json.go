// Encodes, decodes and sorts records.
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
)

type order struct {
	Customer string
	Price    float64
	Items    map[string]int
}

func main() {
	var orders, decoded []order
	for i := range 6000 {
		items := map[string]int{fmt.Sprint("item", i%97): i, "bag": i % 3}
		orders = append(orders, order{fmt.Sprintf("c%05d", i*7919%3001), float64(i%977) / 4, items})
	}
	text, _ := json.Marshal(orders)
	if err := json.Unmarshal(text, &decoded); err != nil {
		panic(err)
	}
	slices.SortStableFunc(decoded, func(a, b order) int { return cmp.Compare(a.Customer, b.Customer) })
	fmt.Println(crc32.ChecksumIEEE(text), decoded[:3])
}
