//! Fast exact cover with colours and multiplicities: dancing links, a vector engine and a counting sweep.
