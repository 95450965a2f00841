superinstructions! {
I32Add = "si-a", Load<Linear, u32> = "a--b";
}
