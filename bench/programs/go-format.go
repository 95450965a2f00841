// Parses and formats Go source, then searches it.
package main

import (
	"fmt"
	"go/format"
	"hash/crc32"
	"regexp"
)

func main() {
	source := []byte("package sample\n")
	for i := range 800 {
		source = fmt.Appendf(source, "func f%d(xs []int,m map[string]int)(n int){\n"+
			"for i,x:=range xs{if x%%%d==0&&i>1{n+=m[\"k\"]*(x+i)}else{n--}}// count\nreturn}\n", i, i+2)
	}
	formatted, err := format.Source(source)
	if err != nil {
		panic(err)
	}
	comparisons := regexp.MustCompile(`\w+ (==|>) \d+`).FindAll(formatted, -1)
	fmt.Println(crc32.ChecksumIEEE(formatted), len(comparisons))
}
