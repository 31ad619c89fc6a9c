mexbook.searchData = [
["kept.html","Kept",[["kept","Kept",[["prose","","The value is 42."]]]]],
["old/dropped.html","Dropped",[["dropped","Dropped",[["prose","","A term."],["code","","dropped_code = 1"]]]]],
["_mexbook/terms.html","Index",[["","",[["prose","","T term"]]]]],
];
