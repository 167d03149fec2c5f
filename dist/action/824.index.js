export const id = 824;
export const ids = [824];
export const modules = {

/***/ 43824:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   estimate: () => (/* binding */ estimate)
/* harmony export */ });
/* harmony import */ var _pydantic_genai_prices__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(82294);

/** Claude on Amazon Bedrock is named `us.anthropic.claude-…`, which the library does not place. */
const providerOf = (model) => /(^|\.)anthropic\./.test(model) ? { providerId: 'aws' } : {};
function priceOf(request) {
    const { model, time, input, output, cacheRead, cacheWrite, longCacheWrite } = request;
    const written = cacheWrite + longCacheWrite;
    const usage = {
        input_tokens: input + cacheRead + written,
        output_tokens: output,
        cache_read_tokens: cacheRead,
        cache_write_tokens: written,
        cache_write_5m_tokens: cacheWrite,
        cache_write_1h_tokens: longCacheWrite,
    };
    const timestamp = time ? new Date(time) : new Date();
    try {
        return (0,_pydantic_genai_prices__WEBPACK_IMPORTED_MODULE_0__/* .calcPrice */ .jh)(usage, model, { ...providerOf(model), timestamp })?.total_price;
    }
    catch {
        return undefined;
    }
}
/** Prices each request alone, since a long one costs more a token. */
function estimate(requests) {
    let usd = 0;
    let last;
    for (const request of requests) {
        const key = Object.values(request).join();
        if (key !== last?.key)
            last = { key, price: priceOf(request) };
        if (!last.price)
            return { unknownModel: request.model };
        usd += last.price;
    }
    return { usd };
}


/***/ })

};
