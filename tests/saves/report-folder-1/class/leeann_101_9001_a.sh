#!/bin/sh
printf "N: "
read n
echo $((n * n))
