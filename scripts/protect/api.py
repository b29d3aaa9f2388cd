"""What a call does to R's heap, and that knowledge for the functions of R's C API."""

from dataclasses import dataclass

from protect.syntax import OBJECT_TYPE, Node

EVERY_ARGUMENT = frozenset(range(16))


@dataclass(frozen=True)
class Effect:
    returns: bool = True
    allocates: bool = False
    fresh: bool = False  # the result is a new object that nothing protects
    part_of: int | None = None  # the result lives as long as this argument
    same_as: int | None = None  # the result is this argument
    pushes: frozenset[int] = frozenset()  # what its paths leave on the stack, on purpose
    exposes: frozenset[int] = frozenset()  # arguments that it does not protect while it allocates
    needs: frozenset[int] = frozenset()  # those of them that it goes on to use
    keeps: frozenset[int] = frozenset()  # arguments that it puts where the collector finds them
    lodges: frozenset[int] = frozenset()  # arguments that it leaves in C memory and nowhere else
    stores: tuple[int, int] | None = None  # it puts one argument inside another
    wraps: bool = False  # the result holds the arguments


def unprotecting(fresh: bool) -> Effect:
    return Effect(allocates=True, fresh=fresh, exposes=EVERY_ARGUMENT, needs=EVERY_ARGUMENT)


# Pointers to cells that hold objects, which only SET_STRING_ELT and SET_VECTOR_ELT may write.
OBJECT_CELLS = {"STRING_PTR", "STRING_PTR_RO", "VECTOR_PTR", "VECTOR_PTR_RO"}
ANY_CELLS = {"DATAPTR", "DATAPTR_RO", "DATAPTR_OR_NULL", "STDVEC_DATAPTR"}

GROUPS = [
    (Effect(), """
        TYPEOF LENGTH XLENGTH TRUELENGTH OBJECT ANY_ATTRIB NAMED MAYBE_SHARED NO_REFERENCES REFCNT
        ALTREP IS_S4_OBJECT IS_SCALAR MARK_NOT_MUTABLE SET_OBJECT SETLENGTH SET_TYPEOF LEVELS
        SET_TRUELENGTH SETLEVELS SET_GROWABLE_BIT SET_S4_OBJECT UNSET_S4_OBJECT SET_NAMED
        length xlength nrows ncols nlevels inherits getCharCE charIsASCII charIsUTF8 conformable
        asLogical asInteger asReal asComplex asBool asRboolean ScalarLogical R_ParentEnv ENCLOS
        INTEGER_ELT REAL_ELT LOGICAL_ELT COMPLEX_ELT RAW_ELT SET_INTEGER_ELT SET_REAL_ELT
        SET_LOGICAL_ELT SET_COMPLEX_ELT SET_RAW_ELT INTEGER_GET_REGION REAL_GET_REGION
        LOGICAL_GET_REGION INTEGER_NO_NA REAL_NO_NA INTEGER_IS_SORTED REAL_IS_SORTED PRINTNAME
        R_ExternalPtrAddr R_ExternalPtrAddrFn R_SetExternalPtrAddr R_ClearExternalPtr
        R_ReleaseObject R_ReleaseFromMSet R_IsNamespaceEnv R_IsPackageEnv R_EnvironmentIsLocked
        R_BindingIsActive R_BindingIsLocked R_existsVarInFrame R_compute_identical StringBlank
        NonNullStringMatch copyVector topenv CLEAR_ATTRIB"""),
    (Effect(part_of=0), """
        REAL INTEGER LOGICAL COMPLEX RAW REAL_RO INTEGER_RO LOGICAL_RO COMPLEX_RO RAW_RO R_CHAR
        REAL_OR_NULL INTEGER_OR_NULL LOGICAL_OR_NULL STRING_ELT VECTOR_ELT CAR CDR CAAR CDAR CADR
        CDDR CDDDR CADDR CADDDR CAD4R CAD5R TAG ATTRIB FORMALS BODY CLOENV PRVALUE PRENV PRCODE
        R_ClosureFormals R_ClosureBody R_ClosureEnv R_ClosureExpr R_BytecodeExpr R_PromiseExpr
        R_ExternalPtrTag R_ExternalPtrProtected R_WeakRefKey R_WeakRefValue R_altrep_data1
        R_altrep_data2 getAttrib nthcdr elt lastElt GetRowNames GetColNames GetArrayDimnames
        """ + " ".join(OBJECT_CELLS | ANY_CELLS)),
    (Effect(stores=(2, 0), same_as=2), "SET_VECTOR_ELT SET_STRING_ELT"),
    (Effect(stores=(1, 0), same_as=1), """
        SETCAR SETCDR SETCADR SETCADDR SETCADDDR SETCAD4R SET_TAG SET_ATTRIB SET_FORMALS SET_BODY
        SET_CLOENV SET_ENCLOS R_SetExternalPtrTag R_SetExternalPtrProtected R_set_altrep_data1
        R_set_altrep_data2"""),
    (Effect(stores=(1, 0), same_as=0), "listAppend"),
    (Effect(allocates=True, stores=(2, 0), same_as=0), "setAttrib"),
    (Effect(allocates=True, stores=(1, 0), same_as=0), "namesgets dimgets dimnamesgets classgets"),
    (Effect(allocates=True, stores=(1, 2)), "defineVar setVar"),
    (Effect(allocates=True, keeps=frozenset({0})), "R_PreserveObject R_PreserveInMSet"),
    (Effect(allocates=True, stores=(1, 0)), "R_MakeWeakRef R_MakeWeakRefC"),
    (Effect(allocates=True, fresh=True, wraps=True), """
        cons lcons list1 list2 list3 list4 list5 list6 lang1 lang2 lang3 lang4 lang5 lang6
        ScalarString R_MakeExternalPtr R_MakeExternalPtrFn R_mkClosure
        R_NewEnv R_new_altrep"""),
    (Effect(allocates=True, fresh=True), "duplicate shallow_duplicate coerceVector"),
    (Effect(allocates=True, part_of=0), "translateChar translateCharUTF8"),
    (Effect(allocates=True), """
        R_RegisterFinalizer R_RegisterFinalizerEx R_RegisterCFinalizer R_RegisterCFinalizerEx
        copyMostAttrib DUPLICATE_ATTRIB SHALLOW_DUPLICATE_ATTRIB PrintValue"""),
    # The symbol table or an environment holds what these return.
    (unprotecting(fresh=False), """
        install installChar installTrChar findVar findVarInFrame findVarInFrame3 findFun
        R_getVar R_getVarEx R_FindNamespace GetOption1 R_GetCurrentEnv
        R_alloc S_alloc R_gc warning GetRNGstate PutRNGstate R_CheckUserInterrupt R_ToplevelExec
        reEnc"""),
]
EFFECTS = {name: effect for effect, names in GROUPS for name in names.split()}


def external_effect(call: Node) -> Effect:
    """Of a function with no source: unless listed, one that handles objects may allocate."""
    name = call.name.removeprefix("Rf_")
    if name == "getAttrib" and call.children[1].name == "R_RowNamesSymbol":
        return Effect(allocates=True, fresh=True)  # compact row names are expanded
    if name in EFFECTS:
        return EFFECTS[name]
    if OBJECT_TYPE not in call.signature or call.name.startswith("Rf_is"):
        return Effect()
    return unprotecting(fresh=call.is_object)
